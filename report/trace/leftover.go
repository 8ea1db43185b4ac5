package trace

import (
	"strings"

	"tlint/flow"
	"tlint/internal/phrase"
	"tlint/solver"
	"tlint/talend"
)

// Leftover is what a run that went wrong leaves of a table, a file or a transaction.
type Leftover struct {
	Kind string `json:"kind"` // "table", "file" or "transaction"
	// Component writes the table or file, or opens the connection.
	Component string `json:"component"`
	// States has each that is possible.
	States []string `json:"states"`
}

// maxFollowed bounds a job's connections times its components, as each component's trace speaks of each.
const maxFollowed = 100_000

// leftovers follows each table, file and connection that a job writes to.
type leftovers struct {
	solutions   *solver.Solver
	targets     []solver.Target
	connections []*flow.Connection
	tooMany     bool
}

func leftoversOf(solutions *solver.Solver, job *flow.Job) *leftovers {
	targets, followsTargets := solutions.Targets(job)
	if !followsTargets || len(job.Connections)*len(job.Nodes) > maxFollowed {
		return &leftovers{tooMany: true}
	}
	followed := &leftovers{solutions: solutions, targets: targets}
	for _, connection := range job.Connections {
		if connection.AutoCommit == talend.Off && len(connection.Writers) > 0 {
			followed.connections = append(followed.connections, connection)
		}
	}
	return followed
}

type stateName[T ~uint8] struct {
	state T
	name  string
}

var (
	contentNames = []stateName[solver.Content]{{solver.Untouched, "untouched"}, {solver.Emptied, "emptied"}, {solver.PartlyWritten, "partly written"}, {solver.Complete, complete}}
	fateNames    = []stateName[solver.WriteFate]{{solver.Committed, "committed"}, {solver.RolledBack, "rolled back"}, {solver.LostOnClose, "lost on close"}, {solver.LostOnCommit, "lost on commit"}, {solver.StillPending, "left pending"}}
)

const complete = "complete"

func namesIn[T ~uint8](set T, all []stateName[T]) (names []string) {
	for _, one := range all {
		if set&one.state != 0 {
			names = append(names, one.name)
		}
	}
	return names
}

// after lists what a fault leaves unfinished, and what a run that it ends has finished before it.
func (l *leftovers) after(fault solver.Fault) []Leftover {
	left := []Leftover{}
	if fault.Node.InHandler() {
		return left // that depends on the failure which it handles
	}
	for _, connection := range l.connections {
		fates := l.solutions.ForConnection(connection).Outcome(fault).Fates
		if fates != 0 && (fault.Kind == solver.Throws || fates != solver.Committed) {
			left = append(left, Leftover{"transaction", connection.Node.Name, namesIn(fates, fateNames)})
		}
	}
	for _, target := range l.targets {
		content, loader := target.Outcome(fault).Left, target.Loader()
		if target.Unfinished(fault) != 0 || fault.Kind == solver.Throws && content == solver.Complete {
			left = append(left, Leftover{loader.Kind(), loader.Node.Name, namesIn(content, contentNames)})
		}
	}
	return left
}

func (l *leftovers) words(left []Leftover) string {
	if l.tooMany {
		return "Not followed, as the job writes too many tables and files."
	}
	var sentences, finished []string
	for _, leftover := range left {
		states := strings.Join(leftover.States, ", or ")
		switch {
		case leftover.Kind == "transaction":
			sentences = append(sentences, "The open transaction of "+leftover.Component+" is "+states+".")
		case states == complete:
			finished = append(finished, leftover.Component)
		default:
			sentences = append(sentences, "The "+leftover.Kind+" of "+leftover.Component+" is "+states+".")
		}
	}
	if len(finished) > 0 {
		sentences = append(sentences, "All the rows of "+phrase.List(finished, mostNamed)+" are stored.")
	}
	return strings.Join(sentences, " ")
}
