package flow

import (
	"slices"

	"tlint/talend"
)

// ChildEffects returns what the jobs that a branch runs may bring back: an alert, or a failure.
func (n *Node) ChildEffects() (may Effects) {
	if !n.May.Has(RunsJob) {
		return 0
	}
	for node := range n.Branch() {
		for _, call := range node.Calls {
			may |= call.effects()
		}
	}
	return may
}

// ChildMayFail reports whether a tRunJob may throw because its child fails on purpose, or is out of sight.
func (n *Node) ChildMayFail() bool {
	return slices.ContainsFunc(n.Calls, func(call *Call) bool { return call.effects().Has(Fails | Unseen) })
}

// ChildSurelyFails reports whether a tRunJob throws on every run, as its child always fails.
func (n *Node) ChildSurelyFails() bool {
	if len(n.Calls) != 1 || n.DieOnError() != talend.On {
		return false
	}
	child := n.Calls[0].Child()
	return child != nil && slices.ContainsFunc(child.starts(), func(start *Node) bool { return start.Must.Has(Fails) })
}

// effects returns what a child may do, on its normal path, that its parent can feel.
func (c *Call) effects() (may Effects) {
	child := c.Child()
	if child == nil {
		if c.Node.DieOnError() != talend.Off && !c.IsDeclared() {
			return Unseen
		}
		return 0
	}
	isDone := func(start effectAt) bool { return child.Model.doneBelow.From(start, effectAt.isDone) }
	for _, effect := range [...]Effects{Alerts, Fails} {
		if c.bringsBack(effect, isDone) {
			may |= effect
		}
	}
	return may
}

// effectAt is the search for an effect on the normal path of a job, or of those that it runs.
type effectAt struct {
	effect Effects
	job    *Job
}

func (e effectAt) isDone(isDoneBelow func(effectAt) bool) bool {
	if slices.ContainsFunc(e.job.starts(), func(start *Node) bool { return start.May.Has(e.effect) }) {
		return true
	}
	return slices.ContainsFunc(e.job.Calls, func(call *Call) bool {
		return !call.Node.InHandler() && call.bringsBack(e.effect, isDoneBelow)
	})
}

func (c *Call) bringsBack(effect Effects, isDone func(effectAt) bool) bool {
	if effect == Fails && c.Node.DieOnError() == talend.Off {
		return false
	}
	child := c.Child()
	return child != nil && isDone(effectAt{effect, child})
}
