package flow

import "tlint/talend"

// placeSubjobs notes, for each subjob that the step graph holds, by which trigger it is first
// reached: on the normal paths if it can be, and otherwise by error links and catchers.
func (j *Job) placeSubjobs() {
	placer := subjobPlacer{reached: make([]*Subjob, 0, len(j.Subjobs)), normal: true}
	for _, start := range j.starts() {
		placer.reachRoot(start)
	}
	placer.followTriggers()
	placer.normal = false
	placer.followTriggers()
	for _, subjob := range j.Subjobs {
		if subjob.Start.Role.IsCatcher() {
			placer.reachRoot(subjob.Start)
		}
	}
	placer.followTriggers()
}

type subjobPlacer struct {
	reached []*Subjob
	normal  bool // error links are not yet followed
}

// claim reports whether a subjob runs, and is reached here for the first time.
func (p *subjobPlacer) claim(subjob *Subjob, root *Node) bool {
	if subjob.Root != nil || subjob.copies == 0 {
		return false
	}
	subjob.Root = root
	subjob.normal = p.normal
	p.reached = append(p.reached, subjob)
	return true
}

func (p *subjobPlacer) reachRoot(start *Node) {
	if p.claim(start.Subjob, start) {
		start.Subjob.markLoops(nil)
	}
}

func (p *subjobPlacer) followTriggers() {
	for i := 0; i < len(p.reached); i++ { //nolint:intrange // the list grows
		from := p.reached[i]
		for _, lookup := range from.lookups {
			if p.claim(lookup, from.Root) {
				lookup.startBy(from.Trigger, lookup.consumer.Loop)
			}
		}
		for _, trigger := range from.triggers {
			follows := trigger.CanFire() && (!p.normal || !trigger.Kind.IsError())
			if follows && p.claim(trigger.To.Subjob, from.Root) {
				trigger.To.Subjob.startBy(trigger, loopAfter(trigger))
			}
		}
	}
}

// startBy gives a subjob what stands before it, so that no question has to walk a whole chain.
func (s *Subjob) startBy(trigger, loop *Edge) {
	s.markLoops(loop)
	s.Trigger = trigger
	if trigger == nil {
		return
	}
	before := trigger.From.Subjob
	s.Parallel = before.Parallel
	s.guard = before.guard
	s.conditions = before.conditions
	if trigger.Kind == talend.Parallelize {
		s.Parallel = trigger.From
	}
	if trigger.Kind == talend.RunIf && !trigger.AlwaysFires() {
		s.guard = trigger
		s.conditions |= conditionsOf(trigger.Guard)
	}
}

// loopAfter is the loop that a trigger's target runs in. An exception leaves every loop
// before an error link fires, and OnSubjobOk waits for the subjob's own loops to end.
func loopAfter(trigger *Edge) *Edge {
	switch {
	case trigger.Kind.IsError():
		return nil
	case trigger.Kind == talend.OnSubjobOk:
		return trigger.From.Subjob.Start.Loop
	}
	return trigger.From.Loop
}

func (s *Subjob) markLoops(outer *Edge) {
	for _, node := range s.Nodes {
		node.Loop = outer
	}
	s.Start.markLoopsAfter(outer)
}

func (n *Node) markLoopsAfter(outer *Edge) {
	for _, edge := range n.Out {
		switch {
		case !isFirstInput(edge):
			continue
		case edge.Kind == talend.Merge || n.Is(talend.GathersIterations):
			edge.To.Loop = outer // what follows is opened once, for all iterations
		case edge.Kind == talend.Iterate:
			edge.To.Loop = edge
		default:
			edge.To.Loop = n.Loop
		}
		edge.To.markLoopsAfter(outer)
	}
}
