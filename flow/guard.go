package flow

import (
	"regexp"
	"slices"
	"strings"

	"tlint/code"
)

// conditions say what the RunIfs between the root of a chain and a subjob ask about.
type conditions uint8

const (
	onContext conditions = 1 << iota
	onChildFailure
)

var childFailed = regexp.MustCompile(`_CHILD_RETURN_CODE"\)+(!=0|>0|==1\b)`)

func conditionsOf(guard *Script) (asked conditions) {
	if slices.ContainsFunc(guard.Reads, func(read code.Read) bool { return read.Scope == code.Context }) {
		asked |= onContext
	}
	if strings.Contains(guard.Source, "_CHILD_RETURN_CODE") && !strings.Contains(guard.Source, "||") && childFailed.MatchString(code.Normalize(guard.Source)) {
		asked |= onChildFailure
	}
	return asked
}

// AlwaysRunsWith reports whether every RunIf before the component also stands before the other.
func (n *Node) AlwaysRunsWith(other *Node) bool {
	guard := other.Subjob.guard
	for guard != nil && n.Subjob.guard != nil && guard != n.Subjob.guard {
		guard = guard.From.Subjob.guard
	}
	return n.Subjob.guard == nil || guard != nil
}

// Guarded reports whether a RunIf, or rows that may not come, stand between the root of the
// component's chain and the component.
func (n *Node) Guarded() bool {
	return n.Subjob.guard != nil || n.RowInput() != nil && !n.RowInput().AlwaysFires()
}

// Optional reports whether a context variable decides if the component runs.
func (n *Node) Optional() bool { return n.Subjob.conditions&onContext != 0 }

// AnswersFailure reports whether the component is in a handler, or runs only once a child has failed.
func (n *Node) AnswersFailure() bool {
	return n.InHandler() || n.FollowsChildFailure()
}

// FollowsChildFailure reports whether a RunIf lets the component run only once a child has failed.
func (n *Node) FollowsChildFailure() bool { return n.Subjob.conditions&onChildFailure != 0 }
