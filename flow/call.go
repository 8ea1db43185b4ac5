package flow

import (
	"iter"
	"slices"

	"tlint/estate"
	"tlint/talend"
)

// Call is one child that a tRunJob can run.
type Call struct {
	estate.Resolution
	Node *Node
}

// Child returns the child's flow, or nil if it is not at hand, damaged, or no standard job.
func (c *Call) Child() *Job {
	if c.Outcome != estate.Found {
		return nil
	}
	return c.Node.Job.Model.Job(c.Item)
}

// ChildName returns the child's name, or failing that the one that Studio last showed.
func (c *Call) ChildName() string {
	if c.Item != nil {
		return c.Item.Label
	}
	return c.Label
}

// InProcess reports whether the child runs in its parent's JVM. A dynamic job never does.
func (c *Call) InProcess() bool {
	return c.Node.Params.Flag("USE_INDEPENDENT_PROCESS", talend.Off) == talend.Off && c.Node.Params.Flag("USE_DYNAMIC_JOB", talend.Off) == talend.Off
}

func (c *Call) declaration() (talend.Traits, bool) {
	return c.Node.Job.Model.Catalogue.Declaration(talend.Declared{Kind: talend.DeclaredJob, Name: c.ChildName()})
}

func (j *Job) findCalls() {
	for _, node := range j.Nodes {
		if node.Role != talend.RoleRunJob {
			continue
		}
		for _, child := range node.Children() {
			call := &Call{j.Model.Estate.ResolveChild(node.Owner, child), node}
			if !node.Runs() {
				j.IdleCalls = append(j.IdleCalls, call)
				continue
			}
			traits, _ := call.declaration()
			if node.DieOnError() == talend.Off {
				traits &^= talend.FailsJob
			}
			node.declared |= traits
			node.Calls, j.Calls = append(node.Calls, call), append(j.Calls, call)
			if call.Outcome == estate.Found {
				if j.callsTo == nil {
					j.callsTo = map[*estate.Item][]*Call{}
				}
				j.callsTo[call.Item] = append(j.callsTo[call.Item], call)
			}
		}
	}
}

// Callers returns the calls of this job by live jobs, directly or from a joblet.
func (j *Job) Callers() (calls []*Call) {
	users, seen := slices.Clone(j.Item.UsedBy()), map[*estate.Item]bool{}
	for i := 0; i < len(users) && j.Item.Kind == talend.Job; i++ {
		switch user := users[i]; {
		case seen[user]:
		case user.Kind == talend.Joblet:
			seen[user], users = true, append(users, user.UsedBy()...)
		default:
			seen[user], calls = true, append(calls, j.Model.Job(user).callsTo[j.Item]...)
		}
	}
	return calls
}

// IsEntry reports whether the job is one that no other live job calls.
func (j *Job) IsEntry() bool {
	return j.Item.Kind == talend.Job && !slices.ContainsFunc(j.Callers(), func(call *Call) bool { return call.Node.Job != j })
}

// childEffects returns what the jobs that a branch runs bring back: an alert, or a failure.
func (n *Node) childEffects() (may, must Effects) {
	if !n.May.Has(RunsJob) {
		return 0, 0
	}
	for node := range n.Branch() {
		for _, call := range node.Calls {
			childMay, childMust := call.effects(map[*Job]bool{n.Job: true})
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
func (c *Call) effects(seen map[*Job]bool) (may, must Effects) {
	felt := Alerts | Fails
	if c.Node.DieOnError() == talend.Off {
		felt = Alerts
	}
	child := c.Child()
	switch _, declared := c.declaration(); {
	case declared && child == nil || seen[child]:
		return 0, 0
	case child == nil && felt.Has(Fails):
		return Unseen, 0
	case child == nil:
		return 0, 0
	}
	seen[child] = true
	for _, start := range slices.Concat(child.Prejobs, child.Roots, child.Postjobs) {
		may, must = may|start.May, must|start.Must
	}
	for _, call := range child.Calls {
		if !call.Node.InHandler() {
			deeper, _ := call.effects(seen)
			may |= deeper & (Alerts | Fails)
		}
	}
	return may & felt, must & felt
}

// OnlyNotifies reports whether all that the child does is send a notification.
func (c *Call) OnlyNotifies() bool {
	if traits, _ := c.declaration(); traits&talend.Alerts != 0 {
		return traits&talend.Commits == 0
	}
	child := c.Child()
	return child != nil && onlyNotify(child.Running())
}

// WrapsOnlyAlerts reports whether all that runs on the component's Iterate link is a notification.
func (n *Node) WrapsOnlyAlerts() bool {
	body := n.Link(talend.Iterate)
	return body != nil && onlyNotify(body.To.Branch())
}

func onlyNotify(nodes iter.Seq[*Node]) (notifies bool) {
	for node := range nodes {
		switch {
		case node.InHandler() || node.Role == talend.RoleWarn || node.Role == talend.RoleCode:
		case node.Role == talend.RoleFileOutput && node.rowSource().Role == talend.RoleFixedRows: // a note of what was sent
		case node.Own.Has(Alerts):
			notifies = true
		case node.Own.Has(Records | Unseen):
			return false
		}
	}
	return notifies
}
