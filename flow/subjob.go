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
		subjob.findTriggers()
		start := subjob.Start
		triggered := slices.ContainsFunc(start.In, func(edge *Edge) bool { return edge.Kind.IsTrigger() })
		switch {
		case start.Role == talend.RolePrejob:
			j.Prejobs = append(j.Prejobs, start)
		case start.Role == talend.RolePostjob:
			j.Postjobs = append(j.Postjobs, start)
		case start.Role.IsCatcher(), subjob.FeedsLookup():
		case start.Is(talend.Startable) && !triggered:
			j.Roots = append(j.Roots, start)
		default:
			continue // only a trigger can start it
		}
		subjob.entries++
	}
}

func (s *Subjob) findTriggers() {
	for _, node := range s.Nodes {
		for _, edge := range node.Out {
			if edge.Kind.IsTrigger() {
				s.triggers = append(s.triggers, edge)
				edge.To.Subjob.entries++
			}
		}
	}
}

func gather(first *Node) *Subjob {
	subjob := &Subjob{Nodes: []*Node{first}}
	first.Subjob = subjob
	add := func(edge *Edge, node *Node) {
		if joinsSubjob(edge) && node.Subjob == nil {
			node.Subjob = subjob
			subjob.Nodes = append(subjob.Nodes, node)
		}
	}
	for i := 0; i < len(subjob.Nodes); i++ { //nolint:intrange // the list grows
		for _, edge := range subjob.Nodes[i].In {
			add(edge, edge.From)
		}
		for _, edge := range subjob.Nodes[i].Out {
			add(edge, edge.To)
			if edge.Kind == talend.Lookup {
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
	isSingle := len(lookup.Nodes) == 1 && len(lookup.lookups) == 0
	if !isSingle || studio.Compare(lookupsJoinSince) < 0 || reloads(lookup.Start.Link(talend.Lookup)) {
		main.lookups = append(main.lookups, lookup)
		return false
	}
	lookup.Start.Subjob = main
	main.Nodes = append(main.Nodes, lookup.Start)
	return true
}

func reloads(lookup *Edge) bool {
	return slices.ContainsFunc(lookup.To.MapTables, func(table talend.MapTable) bool { return table.Reloads && table.Name == lookup.Label })
}
