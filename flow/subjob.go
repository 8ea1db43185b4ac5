package flow

import (
	"cmp"
	"slices"

	"tlint/talend"
)

// joinsSubjob reports whether a link keeps its two ends in one subjob.
func joinsSubjob(edge *Edge) bool { return !edge.Kind.IsTrigger() && edge.Kind != talend.Lookup }

func (j *Job) formSubjobs() {
	for _, node := range j.Nodes {
		if node.Subjob == nil {
			j.Subjobs = append(j.Subjobs, gather(node))
		}
	}
	j.Subjobs = slices.DeleteFunc(j.Subjobs, j.attachLookup)
	for _, subjob := range j.Subjobs {
		for _, node := range subjob.Nodes {
			for _, edge := range node.Out {
				if edge.Kind.IsTrigger() {
					subjob.triggers = append(subjob.triggers, edge)
				}
			}
		}
		start := subjob.Start
		triggered := slices.ContainsFunc(start.In, func(edge *Edge) bool { return edge.Kind.IsTrigger() })
		switch {
		case start.Role == talend.RolePrejob:
			j.Prejobs = append(j.Prejobs, start)
		case start.Role == talend.RolePostjob:
			j.Postjobs = append(j.Postjobs, start)
		case start.Is(talend.Startable) && !triggered && subjob.consumer == nil && !start.Role.IsCatcher():
			j.Roots = append(j.Roots, start)
		}
	}
}

func gather(first *Node) *Subjob {
	subjob := &Subjob{Nodes: []*Node{first}}
	first.Subjob = subjob
	add := func(edge *Edge, node *Node) {
		if joinsSubjob(edge) && node.Subjob == nil {
			node.Subjob, subjob.Nodes = subjob, append(subjob.Nodes, node)
		}
	}
	for i := 0; i < len(subjob.Nodes); i++ { //nolint:intrange // the list grows
		for _, edge := range subjob.Nodes[i].In {
			add(edge, edge.From)
		}
		for _, edge := range subjob.Nodes[i].Out {
			if add(edge, edge.To); edge.Kind == talend.Lookup {
				subjob.consumer = edge.To
			}
		}
	}
	subjob.Start = startOf(subjob)
	return subjob
}

// startOf finds the source that is on the first branch of every merge.
func startOf(subjob *Subjob) *Node {
	for _, source := range subjob.Nodes {
		if firstInput(source) == nil && leadsMerges(source, len(subjob.Nodes)) {
			return source
		}
	}
	// Only rows that run in a ring, which Studio cannot draw, leave no source.
	return slices.MinFunc(subjob.Nodes, func(a, b *Node) int { return cmp.Compare(a.Name, b.Name) })
}

// firstInput is the link by which the subjob's start reaches a node, or nil for a source.
// An ELT map is a source: the tables before it are only named, and never run.
func firstInput(node *Node) (first *Edge) {
	for _, edge := range node.In {
		onlyNamed := edge.Kind == talend.Table && node.Is(talend.Startable)
		if joinsSubjob(edge) && !onlyNamed && (first == nil || edge.MergeOrder < first.MergeOrder) {
			first = edge
		}
	}
	return first
}

// leadsMerges reports whether a source is on the first branch of each merge that it feeds.
func leadsMerges(source *Node, size int) bool {
	pending := []*Node{source}
	for steps := 0; len(pending) > 0 && steps < size; steps++ {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, edge := range node.Out {
			if joinsSubjob(edge) {
				if firstInput(edge.To) != edge {
					return false
				}
				pending = append(pending, edge.To)
			}
		}
	}
	return true
}

var lookupsJoinSince = talend.Version{Major: 7, Minor: 2}

// attachLookup ties a lookup to the subjob that reads it, and reports whether it has become
// part of that subjob. Since Studio 7.2 a single component that is loaded once does.
func (j *Job) attachLookup(lookup *Subjob) (absorbed bool) {
	if lookup.consumer == nil {
		return false
	}
	main := lookup.consumer.Subjob
	if main == lookup {
		lookup.consumer = nil
		return false
	}
	studio := cmp.Or(j.Item.Studio, j.Item.Project.Studio, lookupsJoinSince)
	if len(lookup.Nodes) > 1 || len(lookup.lookups) > 0 || studio.Compare(lookupsJoinSince) < 0 || reloads(lookup.Start.Link(talend.Lookup)) {
		main.lookups = append(main.lookups, lookup)
		return false
	}
	lookup.Start.Subjob, main.Nodes = main, append(main.Nodes, lookup.Start)
	return true
}

func reloads(lookup *Edge) bool {
	return slices.ContainsFunc(lookup.To.MapTables, func(table talend.MapTable) bool { return table.Reloads && table.Name == lookup.Label })
}

// neverFires reports whether a link is a RunIf on a constant false, a common way to switch a branch off.
func neverFires(edge *Edge) bool {
	return edge.Guard != nil && edge.Guard.AlwaysFalse
}

// markWhatRuns follows the triggers from everything that starts by itself: first the normal
// paths, then error links and catchers. It returns the subjobs in the order in which it reached them.
func (j *Job) markWhatRuns() []*Subjob {
	reached := make([]*Subjob, 0, len(j.Subjobs))
	reach := func(subjob *Subjob, root *Node, trigger *Edge, parallel *Node, loop *Edge, normal bool) {
		if !subjob.runs {
			subjob.runs, subjob.normal, subjob.Root, subjob.Trigger, subjob.Parallel = true, normal, root, trigger, parallel
			subjob.markLoops(loop)
			subjob.reach, reached = len(reached), append(reached, subjob)
		}
	}
	follow := func(normal bool) {
		for i := 0; i < len(reached); i++ { //nolint:intrange // the list grows
			from := reached[i]
			for _, lookup := range from.lookups {
				reach(lookup, from.Root, from.Trigger, from.Parallel, lookup.consumer.Loop, normal)
			}
			for _, edge := range from.triggers {
				if !edge.To.Subjob.runs && (!normal || !edge.Kind.IsError()) && !neverFires(edge) {
					reach(edge.To.Subjob, from.Root, edge, parallelAfter(edge), loopAfter(edge), normal)
				}
			}
		}
	}
	for _, start := range j.starts() {
		reach(start.Subjob, start, nil, nil, nil, true)
	}
	follow(true)
	follow(false)
	for _, subjob := range j.Subjobs {
		if subjob.Start.Role.IsCatcher() {
			reach(subjob, subjob.Start, nil, nil, nil, false)
		}
	}
	follow(false)
	return reached
}

func parallelAfter(trigger *Edge) *Node {
	if trigger.Kind == talend.Parallelize {
		return trigger.From
	}
	return trigger.From.Subjob.Parallel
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
	pending := []*Node{s.Start}
	for i := 0; i < len(pending) && i < len(s.Nodes); i++ {
		for _, edge := range pending[i].Out {
			if joinsSubjob(edge) && edge.To != s.Start && firstInput(edge.To) == edge {
				switch edge.To.Loop = edge.From.Loop; {
				case edge.Kind == talend.Merge || edge.From.Is(talend.GathersIterations):
					edge.To.Loop = outer // what follows is opened once, for all iterations
				case edge.Kind == talend.Iterate:
					edge.To.Loop = edge
				}
				pending = append(pending, edge.To)
			}
		}
	}
}
