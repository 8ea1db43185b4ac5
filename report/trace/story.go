package trace

import (
	"fmt"
	"slices"
	"strings"

	"tlint/flow"
	"tlint/internal/phrase"
	"tlint/talend"
)

// StoryOf words what follows a component's failure.
func StoryOf(failure flow.Failure) Story {
	return Story{Ignored: ignored(failure.Node), BadRows: badRows(failure.Node), Then: then(failure), Hears: hears(failure), Ends: ends(failure)}
}

func ignored(node *flow.Node) string {
	unnoticed := " Nothing tests for it."
	off := node.DieOnError() == talend.Off
	switch {
	case (off || node.Is(talend.IgnoresExitValue)) && node.OutcomeTested():
		unnoticed = " The job checks for this afterwards."
	case node.Is(talend.IgnoresStatus) && node.ColumnUsed("ERROR_CODE"):
		unnoticed = " The job looks at the status afterwards."
	}
	switch {
	case node.Is(talend.IgnoresExitValue):
		return "A command that exits non-zero is not an error: the job goes on." + unnoticed
	case node.Is(talend.IgnoresStatus):
		return "An HTTP error status is not an error: the job goes on." + unnoticed
	case node.DieParam != "" && node.DieOnError() == talend.Unknown:
		return "tlint cannot tell whether " + node.DieLabel() + " is on, so its errors may be ignored."
	case !off || node.Role == talend.RoleMap:
		return ""
	case node.Role == talend.RoleRunJob:
		return "A failed child is not an error (Die on child error is off): the job goes on." + unnoticed
	case node.Role == talend.RoleParallelize:
		return "A failed branch is not an error (Die on error is off): the job goes on."
	case node.Is(talend.DispatchesAnyway):
		return "A failed call is reported as below, but the rows go on (Die on error is off)."
	case node.Is(talend.IgnoresMissingFile):
		return "A missing file is read as an empty one (Die on error is off)."
	case !node.HandlesRows():
		return "Most errors are only printed (" + node.DieLabel() + " is off): the job goes on." + unnoticed
	}
	return ""
}

func badRows(node *flow.Node) string {
	var sentences []string
	for _, reject := range node.Rejects() {
		rows := "They"
		if reject.Table != nil {
			rows = `Those of "` + reject.Table.Name + `"`
		}
		if reject.Fate == flow.Dropped {
			sentences = append(sentences, rows+" are dropped, and the job goes on.")
			continue
		}
		fate := map[flow.Fate]string{flow.Kept: "", flow.Printed: ", and are only printed", flow.Discarded: ", and are lost there"}[reject.Fate]
		sentences = append(sentences, rows+" go to "+branchWords(reject.Link.To)+fate+".")
	}
	switch {
	case len(sentences) > 0 && node.OutcomeTested():
		sentences = append(sentences, "The job checks for them afterwards.")
	case node.HandlesRows() && node.DieOnError() == talend.On:
		sentences = append(sentences, "The first one is a failure.")
	}
	return strings.Join(sentences, " ")
}

const mostNamed = 6

// branchWords lists the components of a branch that matter, each with what it does.
func branchWords(start *flow.Node) string {
	var parts []string
	for node := range start.Branch() {
		passesRowsOn := node.Role == talend.RoleMap || node.Role == talend.RoleTransform || node.Role == talend.RoleFixedRows || node.Role.IsCatcher()
		if passesRowsOn && len(node.Out) > 0 {
			continue
		}
		if len(parts) == mostNamed {
			return strings.Join(parts, ", then ") + ", and more"
		}
		does := Does(node)
		if _, sure := start.SurePathTo(flow.Is(node)); sure == nil && node.RowInput() == nil {
			does += ", on a condition"
		}
		parts = append(parts, node.Name+" ("+does+")")
	}
	return strings.Join(parts, ", then ")
}

func then(failure flow.Failure) string {
	node, job := failure.Node, failure.Node.Job
	if node.Role == talend.RoleDie && node.ExitsJVM() {
		return "The whole process ends at once."
	}
	text := "The rest of its chain is skipped."
	for _, link := range failure.Links {
		text += " Its error branch runs " + branchWords(link.To) + "."
	}
	if parallel := failure.Rethrower; parallel != nil {
		text += " " + parallel.Name + " fails too, and its error branch runs " + branchWords(failure.Fired()[0].To) + "."
	}
	var still []string
	switch inPrejob := node.Subjob.Under(talend.RolePrejob); {
	case node.FailureEndsJVM():
		return text + " Then the whole process ends at once."
	case node.Subjob.Under(talend.RolePostjob) || node.Subjob.UnderCatcher():
		return text
	case inPrejob && len(job.Roots) > 0:
		still = append(still, "the main work")
	case !inPrejob && len(job.Roots) > 1:
		still = append(still, "the other main chains")
	}
	if failure.Swallower != nil {
		still = append(still, "all that follows "+failure.Swallower.Name)
	}
	if len(job.Postjobs) > 0 {
		still = append(still, "the clean-up")
	}
	if len(still) > 0 {
		text += " Talend still runs " + phrase.And(still) + "."
	}
	return text
}

func hears(failure flow.Failure) string {
	var sentences []string
	switch {
	case failure.Branches.Has(flow.Alerts):
		sentences = append(sentences, "The error branch alerts someone.")
	case failure.Branches.Has(flow.Records):
		sentences = append(sentences, "The error branch records it.")
	}
	for _, catcher := range failure.Catchers {
		switch effects := catcher.May; {
		case effects.Has(flow.Alerts):
			sentences = append(sentences, catcher.Name()+" alerts someone.")
		case effects.Has(flow.Records):
			sentences = append(sentences, catcher.Name()+" records it"+recordedIn(catcher)+".")
		case effects.Has(flow.Unseen):
			sentences = append(sentences, catcher.Name()+" may record it; tlint cannot see into it.")
		}
	}
	switch {
	case len(sentences) > 0:
		return strings.Join(sentences, " ")
	case failure.Heard.Has(flow.Unseen):
		return "Unknown: the error branch holds something that tlint cannot see into."
	}
	return "Nobody: it reaches only the console."
}

func recordedIn(catcher *flow.Catcher) string {
	if catcher.Node == nil {
		return ""
	}
	if _, recorder := catcher.Node.PathTo(flow.Doing(flow.Records)); recorder != nil && recorder != catcher.Node {
		return ": " + recorder.Name + " " + Does(recorder)
	}
	return ""
}

func ends(failure flow.Failure) string {
	switch {
	case failure.Exit == flow.NonZero && failure.Die != nil:
		if exitCode, known := failure.Die.DieCode(); known && failure.Die.CodeErased() == talend.Off {
			return fmt.Sprintf("FAILURE: it exits %d.", exitCode)
		}
		return exitWords[flow.NonZero] + "."
	case failure.Exit == flow.Zero && len(failure.Links) == 0 && failure.Swallower != nil:
		return exitWords[flow.Zero] + ", because " + failure.Swallower.Name + " hides the failure."
	case failure.Exit == flow.Zero && !failure.Heard.Has(flow.Dies|flow.ExitsZero) && failure.Die == nil:
		return exitWords[flow.Zero] + ", because the error branch counts as handling it."
	case failure.Exit == flow.Depends && failure.Die != nil:
		return exitWords[flow.Depends] + " on the code of " + failure.Die.Name + ", which may be 0."
	case failure.Exit == flow.Depends && failure.Heard.Has(flow.Fails):
		return exitWords[flow.Depends] + " on a condition, or on whether rows flow."
	case failure.Exit == flow.Depends:
		return exitWords[flow.Depends] + " on something that tlint cannot see."
	}
	return exitWords[failure.Exit] + "."
}

var exitWords = map[flow.Exit]string{flow.Zero: "SUCCESS: it exits 0", flow.NonZero: "FAILURE: it exits non-zero", flow.Depends: "EITHER: it depends"}

func relayStory(relay flow.Relay) string {
	var story string
	switch {
	case relay.Failure != nil && len(relay.Failure.Fired()) > 0:
		story = "Its error branch runs " + branchWords(relay.Failure.Fired()[0].To) + "."
	case relay.Failure != nil && relay.Failure.Swallower != nil:
		story = relay.Failure.Swallower.Name + " hides the failure."
	case relay.Failure != nil:
		story = "It stops there."
	case relay.Killed:
		story = "It shares the process, and ends with it."
	case relay.Tested:
		story = "It tests the return code."
	case relay.Node.DieOnError() == talend.Off:
		story = "It ignores the failure (Die on child error is off)."
	case relay.Exit == flow.Zero:
		story = "It sees success."
	default:
		story = "tlint cannot tell whether Die on child error is on."
	}
	if relay.Failure != nil && slices.ContainsFunc(relay.Failure.Catchers, func(c *flow.Catcher) bool { return c.May.Has(flow.Records) }) {
		story += " " + hears(*relay.Failure)
	}
	return story + " " + exitWords[relay.Exit] + "."
}
