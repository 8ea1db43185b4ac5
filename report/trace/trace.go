// Package trace tells, in plain words, what happens when each component of a job fails.
// It names components and jobs, and never shows a setting's value.
package trace

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

// Job is the trace of one job. Its JSON form is that of "tlint trace --format json".
type Job struct {
	File       string      `json:"file"`
	Name       string      `json:"job"`
	Prejobs    []string    `json:"prejobs"`
	Roots      []string    `json:"roots"`
	Postjobs   []string    `json:"postjobs"`
	Components []Component `json:"components"`
	// Callers say what each job above makes of this one exiting non-zero, nearest first.
	Callers []Caller `json:"callers"`

	flow *flow.Job
}

// Component is what follows when one component fails or rejects a row.
type Component struct {
	Name         string   `json:"name"`
	Type         string   `json:"type"`
	Does         string   `json:"does"`
	Subjob       string   `json:"subjob"`
	Runs         bool     `json:"runs"`
	ErrorTargets []string `json:"error_targets"`
	Catchers     []string `json:"catchers"`
	Exit         string   `json:"exit"`
	// Entries say how each entry job above this one then exits.
	Entries []Entry `json:"entry_jobs"`
	Story   Story   `json:"story"`

	node *flow.Node
}

// Story is a component's trace in sentences. A part that does not apply is empty.
type Story struct {
	// Ignored is about the errors that never leave the component, and BadRows about single rows.
	Ignored string `json:"ignored,omitempty"`
	BadRows string `json:"bad_rows,omitempty"`
	// Then, Hears and Ends are about an error that does.
	Then  string `json:"then"`
	Hears string `json:"hears"`
	Ends  string `json:"ends"`
}

// Entry is how an entry job exits.
type Entry struct {
	Job  string `json:"job"`
	Exit string `json:"exit"`
}

// Caller is one call on the way from the job up to an entry job.
type Caller struct {
	Job       string `json:"job"`
	Component string `json:"component"`
	Child     string `json:"child"`
	Entry     bool   `json:"entry"`
	Exit      string `json:"exit"`
	Story     string `json:"story"`
}

// Of traces a job, whose file is to be shown under this path.
func Of(job *flow.Job, file string) Job {
	traced := Job{
		File: file, Name: job.Item.Label, Prejobs: namesOf(job.Prejobs), Roots: namesOf(job.Roots), Postjobs: namesOf(job.Postjobs),
		Components: make([]Component, 0, len(job.Nodes)), Callers: []Caller{}, flow: job,
	}
	relays := job.Relays(false)
	for _, relay := range relays {
		parent := relay.Node.Job
		traced.Callers = append(traced.Callers, Caller{
			Job: parent.Item.Label, Component: relay.Node.Name, Child: relay.ChildName(), Entry: parent.IsEntry(),
			Exit: relay.Exit.String(), Story: relayStory(relay),
		})
	}
	entries := map[bool][]flow.Relay{false: atEntries(relays), true: atEntries(job.Relays(true))}
	for _, subjob := range job.SubjobsInOrder() {
		for _, node := range subjob.NodesInOrder() {
			failure := node.Failure()
			component := componentOf(failure)
			component.Entries = entriesAfter(failure.Exit, entries[endsJVM(node)])
			traced.Components = append(traced.Components, component)
		}
	}
	return traced
}

func componentOf(failure flow.Failure) Component {
	node := failure.Node
	component := Component{
		Name: node.Name, Type: node.Type, Does: Does(node), Subjob: node.Subjob.Start.Name, Runs: node.Runs(),
		ErrorTargets: []string{}, Catchers: []string{}, Exit: failure.Exit.String(), Story: StoryOf(failure), node: node,
	}
	for _, link := range failure.Links {
		if !slices.Contains(component.ErrorTargets, link.To.Name) {
			component.ErrorTargets = append(component.ErrorTargets, link.To.Name)
		}
	}
	for _, catcher := range failure.Catchers {
		component.Catchers = append(component.Catchers, catcher.Name())
	}
	return component
}

func endsJVM(node *flow.Node) bool {
	return node.Role == talend.RoleDie && node.ExitsJVM() || node.FailureEndsJVM()
}

func atEntries(relays []flow.Relay) []flow.Relay {
	return slices.DeleteFunc(slices.Clone(relays), func(relay flow.Relay) bool { return !relay.Node.Job.IsEntry() })
}

// entriesAfter gives each entry job's exit once the traced job has ended like this. It depends,
// too, where the entry job calls by several ways that disagree.
func entriesAfter(exit flow.Exit, relays []flow.Relay) []Entry {
	entries, index := []Entry{}, map[*flow.Job]int{}
	for _, relay := range relays {
		entryExit := relay.Exit
		if exit == flow.Zero || exit == flow.Depends && entryExit == flow.NonZero {
			entryExit = exit
		}
		if at, listed := index[relay.Node.Job]; !listed {
			index[relay.Node.Job], entries = len(entries), append(entries, Entry{relay.Node.Job.Item.Label, entryExit.String()})
		} else if entries[at].Exit != entryExit.String() {
			entries[at].Exit = flow.Depends.String()
		}
	}
	return entries
}

func namesOf(nodes []*flow.Node) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = node.Name
	}
	return names
}
