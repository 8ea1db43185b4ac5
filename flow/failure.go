package flow

import (
	"tlint/code"
	"tlint/talend"
)

// Exit is how a job ends.
type Exit uint8

// The exits.
const (
	Zero Exit = iota
	NonZero
	Depends // on a RunIf, on whether rows flow, or on something unknown
)

func (e Exit) String() string { return [...]string{"zero", "nonzero", "depends"}[e] }

// Failure is what follows when one component throws.
type Failure struct {
	Node *Node
	// Links are the component's OnComponentError and its subjob's OnSubjobError. With any,
	// Talend takes the failure as handled, and the job's status stays good.
	Links []*Edge
	// Rethrower is a tParallelize with Die on error on, which throws in turn and has error links.
	Rethrower *Node
	// Catchers hear the failure, or a tDie or tWarn that it leads to.
	Catchers []*Catcher
	// Swallower is a tParallelize with Die on error off, which hides the failure from the job.
	Swallower *Node
	// Branches is what the error links may do, and Heard what they and the catchers may.
	Branches, Heard Effects
	// Die is the tDie that is sure to follow, or nil.
	Die  *Node
	Exit Exit
}

// ErrorLinks returns the links that fire when the component throws.
func (n *Node) ErrorLinks() (links []*Edge) {
	for _, edge := range n.Out {
		if edge.Kind == talend.OnComponentError {
			links = append(links, edge)
		}
	}
	for _, edge := range n.Subjob.Start.Out {
		if edge.Kind == talend.OnSubjobError {
			links = append(links, edge)
		}
	}
	return links
}

// Failure works out what follows when the component throws.
func (n *Node) Failure() Failure {
	failure := Failure{Node: n, Links: n.ErrorLinks(), Swallower: n.swallower()}
	if len(failure.Links) == 0 {
		failure.Rethrower = n.rethrower()
	}
	var must Effects
	for _, link := range failure.Fired() {
		childMay, childMust := link.To.childEffects()
		failure.Branches, must = failure.Branches|link.To.May|childMay, must|link.To.Must|childMust
	}
	if n.Job.failsOn[variable{Scope: code.Global, Name: n.Name + "_ERROR_MESSAGE"}] {
		failure.Branches |= Fails
	}
	failure.Heard = failure.Branches
	events := Exception
	if n.Role == talend.RoleDie {
		events = Death
	}
	for _, catcher := range n.Job.Hearing(events | eventsOf(failure.Branches)) {
		if n.Subjob.Root == catcher.Node && n.Subjob.UnderCatcher() || !catcher.takes(n) {
			continue
		}
		failure.Catchers = append(failure.Catchers, catcher)
		if failure.Heard |= catcher.May; catcher.Node != nil {
			childMay, _ := catcher.Node.childEffects()
			failure.Heard |= childMay
		}
		if catcher.Hears&(events|eventsOf(must)) != 0 {
			must |= catcher.Must
		}
	}
	failure.Die = failure.firstSureDie()
	failure.Exit = failure.exit(must)
	return failure
}

// Fired returns the error links that fire: the component's own, or else its Rethrower's.
func (f *Failure) Fired() []*Edge {
	if f.Rethrower != nil {
		return f.Rethrower.ErrorLinks()
	}
	return f.Links
}

// Starts returns the components that the failure sets off: by error links, then as catchers.
func (f *Failure) Starts() (starts []*Node) {
	for _, link := range f.Fired() {
		starts = append(starts, link.To)
	}
	for _, catcher := range f.Catchers {
		if catcher.Node != nil {
			starts = append(starts, catcher.Node)
		}
	}
	return starts
}

func (n *Node) rethrower() *Node {
	for parallel := n.Subjob.Parallel; parallel != nil && parallel.DieOnError() == talend.On; parallel = parallel.Subjob.Parallel {
		if len(parallel.ErrorLinks()) > 0 {
			return parallel
		}
	}
	return nil
}

func eventsOf(effects Effects) (events Event) {
	if effects.Has(Dies) {
		events |= Death
	}
	if effects.Has(Warns) {
		events |= Warning
	}
	return events
}

// takes is false where a tAssertCatcher gives way to an OnComponentError at or after the component.
func (c *Catcher) takes(failing *Node) bool {
	if c.Node == nil || c.Node.Role != talend.RoleAssertCatcher {
		return true
	}
	for node := range failing.Downstream() {
		if node.Link(talend.OnComponentError) != nil {
			return false
		}
	}
	return failing.Role != talend.RoleDie
}

func (n *Node) swallower() *Node {
	for parallel := n.Subjob.Parallel; parallel != nil; parallel = parallel.Subjob.Parallel {
		if parallel.DieOnError() != talend.On {
			return parallel
		}
	}
	return nil
}

func (f *Failure) exit(must Effects) Exit {
	may, job := f.Heard, f.Node.Job
	for _, postjob := range job.Postjobs {
		may, must = may|postjob.May&ExitsZero, must|postjob.Must&ExitsZero
	}
	switch {
	case f.Die != nil && (f.Die.ExitsJVM() || !may.Has(ExitsZero)):
		return f.Die.DieExit()
	case must.Has(ExitsZero):
		return Zero
	case may.Has(ExitsZero):
		return Depends
	case len(f.Fired()) == 0 && f.Swallower == nil, must.Has(Fails) && f.Swallower == nil:
		return NonZero
	case may.Has(Fails | Unseen), f.Swallower != nil && f.Swallower.DieOnError() == talend.Unknown:
		return Depends
	}
	return Zero
}

func (f *Failure) firstSureDie() *Node {
	if f.Node.Role == talend.RoleDie {
		return f.Node
	}
	for _, link := range f.Fired() {
		if link.To.Must.Has(Dies) {
			_, die := link.To.SurePathTo(Doing(Dies))
			return die
		}
	}
	return nil
}

// FailureEndsJVM reports whether the component's failure is sure to end the process, so that tPostjob is skipped.
func (n *Node) FailureEndsJVM() bool {
	return n.afterFailure((*Node).SurePathTo, (*Node).ExitsJVM) != nil
}

// afterFailure finds a wanted component on the error links or catchers of this one.
func (n *Node) afterFailure(search func(*Node, func(*Node) bool) (Path, *Node), wanted func(*Node) bool) *Node {
	failure := n.Failure()
	for _, start := range failure.Starts() {
		if _, found := search(start, wanted); found != nil {
			return found
		}
	}
	return nil
}
