package flow

import (
	"slices"

	"tlint/talend"
)

// childEffects returns what the jobs that a branch runs bring back: an alert, or a failure.
func (n *Node) childEffects() (may, must Effects) {
	if !n.May.Has(RunsJob) {
		return 0, 0
	}
	for node := range n.Branch() {
		for _, call := range node.Calls {
			childMay, childMust := call.effects()
			may |= childMay
			if childMust.Has(Fails) && len(node.Calls) == 1 {
				if _, reached := n.SurePathTo(Is(node)); reached != nil {
					must |= Fails
				}
			}
		}
	}
	return may, must
}

// effects returns what a child does, on its normal path, that its parent can feel.
func (c *Call) effects() (may, must Effects) {
	child, passesFailure := c.Child(), c.Node.DieOnError() != talend.Off
	switch {
	case child == nil && passesFailure && !c.isDeclared():
		return Unseen, 0
	case child == nil:
		return 0, 0
	}
	for _, effect := range [...]Effects{Alerts, Fails} {
		if c.brings(effect, func(start effectAt) bool { return child.Model.doneBelow.from(start, effectAt.done) }) {
			may |= effect
		}
	}
	if passesFailure && slices.ContainsFunc(child.starts(), func(start *Node) bool { return start.Must.Has(Fails) }) {
		must = Fails
	}
	return may, must
}

// effectAt is the search for an effect on the normal path of a job, or of those that it runs.
type effectAt struct {
	effect Effects
	job    *Job
}

func (e effectAt) done(next func(effectAt) bool) bool {
	return slices.ContainsFunc(e.job.starts(), func(start *Node) bool { return start.May.Has(e.effect) }) ||
		slices.ContainsFunc(e.job.Calls, func(call *Call) bool { return !call.Node.InHandler() && call.brings(e.effect, next) })
}

func (c *Call) brings(effect Effects, done func(effectAt) bool) bool {
	child := c.Child()
	return child != nil && (effect != Fails || c.Node.DieOnError() != talend.Off) && done(effectAt{effect, child})
}
