package solver

import (
	"slices"

	"tlint/flow"
	"tlint/talend"
)

// Fault is the one thing that goes wrong in a run. The zero Fault is a run in which nothing does.
type Fault struct {
	Kind FaultKind
	Node *flow.Node
}

// FaultKind is a way for a component to go wrong.
type FaultKind uint8

// The kinds of fault.
const (
	NoFault     FaultKind = iota
	Throws                // for a tDie, that it runs
	SkipsRow              // it meets a bad row, and goes on
	SkipsWork             // its statement, command or child fails, and it goes on
	FindsNoFile           // it reads a missing file as an empty one
)

// UsualFaults returns the ways in which the component can go wrong as it is set up, the usual one first.
func UsualFaults(node *flow.Node) (faults []Fault) {
	add := func(kind FaultKind) { faults = append(faults, Fault{kind, node}) }
	swallows := node.DieOnError() == talend.Off && !node.Is(talend.DispatchesAnyway)
	switch {
	case node.Is(talend.ChecksRows), swallows && (node.HandlesRows() || node.Role == talend.RoleMap):
		add(SkipsRow)
	case node.Is(talend.IgnoresExitValue | talend.IgnoresStatus), swallows:
		add(SkipsWork)
	}
	if swallows && node.IgnoresMissingFile() {
		add(FindsNoFile)
	}
	add(Throws)
	return faults
}

// Outcome sums up the runs that have this fault and no other.
func (s *Solution) Outcome(fault Fault) Outcome {
	s.lock()
	defer s.unlock()
	if fault.Kind == NoFault {
		return s.points[1].outcome
	}
	return s.outcomeFrom(s.movesAfter(fault))
}

// movesAfter returns the first moves of the runs that have a fault.
func (s *Solution) movesAfter(fault Fault) []move {
	starts := s.inject(fault)
	if !s.outcomeFrom(starts).CanHappen() {
		// All that follows is a failure on purpose, so it is part of this fault.
		for i := range starts {
			starts[i].state.alarmed = true
		}
		s.outcomeFrom(starts)
	}
	return starts
}

func (s *Solution) inject(fault Fault) (starts []move) {
	node := fault.Node
	switch {
	case node.Role == talend.RoleDie:
		for _, at := range s.arrivals(node, flow.Rows) {
			starts = goOn(move{at.step, died(node, at.state)}, starts)
		}
	case fault.Kind == Throws:
		starts = s.throwingSteps(node)
		for i, at := range starts {
			starts[i] = s.throw(at)
		}
	case fault.Kind == FindsNoFile:
		for _, at := range s.arrivals(node, flow.Begin) {
			starts = goOn(move{at.step, s.swallow(node, at.state, noRows)}, starts)
		}
	default:
		starts = s.injectSwallowed(fault)
	}
	return starts
}

// throwingSteps are the steps in which a component's work can fail: as it opens, on a row,
// and as it sends its last batch.
func (s *Solution) throwingSteps(node *flow.Node) []move {
	if node.WorkStep() == flow.Begin {
		return s.arrivals(node, flow.Begin)
	}
	if len(node.Subjob.Nodes) == 1 || node.Is(talend.DispatchesAnyway) {
		return s.arrivals(node, flow.Rows)
	}
	return slices.Concat(s.arrivals(node, flow.Begin), s.arrivals(node, flow.Rows), s.lastBatches(node))
}

// lastBatches are the steps in which a writer sends the rows that it still holds. A bad one among
// them shows only there, after the triggers of the components before the writer have fired.
func (s *Solution) lastBatches(node *flow.Node) []move {
	if !node.Batches() {
		return nil
	}
	return s.arrivals(node, flow.End)
}

func (s *Solution) injectSwallowed(fault Fault) (starts []move) {
	node, lost := fault.Node, someRows
	if fault.Kind == SkipsWork && node.Loop == nil {
		lost = noRows
	}
	if reject := node.RejectLink(); reject != nil && reject.Kind != talend.Lookup {
		for _, at := range s.arrivals(reject.To, flow.Rows) {
			at.state = s.swallow(node, at.state, lost)
			at.state.alarmed = at.state.alarmed || reject.To.May.Has(flow.Fails)
			starts = append(starts, at)
		}
		return starts
	}
	for _, at := range s.arrivals(node, flow.Rows) {
		starts = goOn(move{at.step, s.swallow(node, at.state, lost)}, starts)
	}
	for _, at := range s.lastBatches(node) {
		starts = append(starts, move{at.step, s.swallow(node, at.state, noRows)})
	}
	return starts
}

// swallow returns the state once a component has met an error and gone on.
func (s *Solution) swallow(node *flow.Node, before state, left supply) state {
	after := s.subject.afterError(node, before)
	after.alarmed = after.alarmed || node.OutcomeTested()
	if s.subject.isFedBy(node) {
		after.supply = left
	}
	return after
}
