package flow

import (
	"tlint/talend"
)

// StepKind says what a step does.
type StepKind uint8

// The kinds of step. Talend generates the first three for each component.
const (
	Begin StepKind = iota // opens files and statements, runs the table action, and runs a tJava
	Rows                  // handles one row; a component that stands alone does its work here
	End                   // sends the last batch, closes files and sets NB_LINE
	Run                   // starts another subjob, by a trigger

	Branch     // goes to Ok or to Else
	Join       // ends a branch
	loop       // starts the steps that repeat
	Repeat     // goes to Ok, or back to Else
	Fork       // starts branches that have no set order
	NextBranch // ends one of them
	LeaveFork  // follows the last of them
	StartRoot  // starts a root or tPostjob, which erases the exit code
	Raise      // throws, as a tDie does once the catchers have heard it
	MarkFailed // takes an exception that no error link handles
	Catch      // takes an exception, and leaves the job's status alone
	Handle     // fires an error link, which erases the exit code
	Notify     // calls a catcher
	Finish     // ends the job
)

// Step is one moment in a run of a job. A subjob that is started from several places has steps for each.
type Step struct {
	Node *Node // for a step that starts another subjob, the first component of that one
	// Ok is the next step if nothing fails, and Else another that can come instead. A step
	// that never succeeds, such as a sure throw, has neither.
	Ok, Else *Step
	// Thrown is where an exception leads.
	Thrown *Step
	Kind   StepKind

	Handling    bool // it runs because something has failed
	Conditional bool // a RunIf, or rows that may not come, stand before it
	Index       int32
}

// Graph holds a job's steps, numbered in the order in which they first run.
type Graph struct {
	Entry, Exit *Step
	Size        int
	// Forks has an entry for each Fork and NextBranch step.
	Forks map[*Step]ForkPosition
	// ExitsJVM is set if any step can end the process.
	ExitsJVM bool

	closingSteps []*Step // those in which a connection may be closed
}

// ForkPosition is the end of one of a fork's branches, or for the Fork step itself its start.
type ForkPosition struct {
	*Unordered
	Branch int
}

// Unordered are branches that each run once, in no set order: the roots, or those of a tParallelize.
type Unordered struct {
	Starts []*Step
	Leave  *Step
}

// WorkStep is the step in which a component does what it is for.
func (n *Node) WorkStep() StepKind {
	if n.Role == talend.RoleConnect || n.isPlainJava() {
		return Begin
	}
	return Rows
}

// worksOnlyOnRows reports whether a component's begin and end parts change nothing outside it and
// decide nothing. The graph leaves those out, as they would be nearly half of its steps.
func (n *Node) worksOnlyOnRows() bool {
	switch n.Role {
	case talend.RoleTransform, talend.RoleMap, talend.RoleFilter, talend.RolePrint, talend.RoleDie, talend.RoleWarn, talend.RoleSleep,
		talend.RoleFixedRows, talend.RoleFlowMeter, talend.RoleSetGlobal, talend.RolePrejob, talend.RolePostjob, talend.RoleLogCatcher:
		return n.Link(talend.Iterate) == nil && n.Link(talend.RunIf) == nil
	}
	return false
}

// isPlainJava tells a tJava, which runs once, from a tJavaRow or tJavaFlex.
func (n *Node) isPlainJava() bool { return n.Is(talend.RunsAtBegin) }

// certainty says how often something happens when it has the chance.
type certainty uint8

const (
	never certainty = iota
	sometimes
	always
)

// CanFire reports whether any run takes the link. None takes a RunIf on a constant false, or a
// link that comes after a tDie.
func (e *Edge) CanFire() bool { return e.fires != never }

// AlwaysFires reports whether the link is taken whenever its source succeeds.
func (e *Edge) AlwaysFires() bool { return e.fires == always }
