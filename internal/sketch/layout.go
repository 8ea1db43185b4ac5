package sketch

import "slices"

const (
	margin      = 96
	columnWidth = 192
	rowHeight   = 96
)

type cell struct{ column, row int }

// A grid gives each component a cell of its own.
type grid struct {
	cells map[*node]cell
	free  int // the first row below everything placed
}

// layOut places the components that the sketch does not: rows run right, and triggers down.
func layOut(d *design) {
	g := grid{cells: make(map[*node]cell, len(d.nodes))}
	for _, n := range d.nodes {
		if len(n.in) == 0 && !feedsAside(n) {
			g.subjob(n, 0)
		}
	}
	for _, n := range d.nodes {
		g.subjob(n, 0)
		if at := g.cells[n]; !n.pinned {
			n.x, n.y = margin+at.column*columnWidth, margin+at.row*rowHeight
		}
	}
}

// feedsAside reports whether n starts a short flow that ends in a lookup or a later merge.
func feedsAside(n *node) bool {
	for range 8 {
		i := slices.IndexFunc(n.out, (*link).isRow)
		if i < 0 {
			return false
		}
		if n.out[i] != n.out[i].target.feed() {
			return true
		}
		n = n.out[i].target
	}
	return false
}

func (g *grid) placed(n *node) bool {
	_, ok := g.cells[n]
	return ok
}

// subjob places start's flow with its lookups above it, then what it triggers.
func (g *grid) subjob(start *node, column int) {
	if g.placed(start) {
		return
	}
	at := cell{column, g.free}
	members := g.flow(nil, start, at)
	main := members
	// The lookups take the flow's first rows, and the flow drops below them.
	g.free = at.row
	for _, n := range main {
		members = g.lookups(members, n, g.cells[n].column)
	}
	drop := g.free - at.row
	for _, n := range main {
		g.put(n, cell{g.cells[n].column, g.cells[n].row + drop})
	}
	for _, n := range slices.Backward(members) {
		g.triggers(n)
	}
}

func (g *grid) put(n *node, at cell) {
	g.cells[n], g.free = at, max(g.free, at.row+1)
}

// flow places n and what its rows reach, and adds them to members.
func (g *grid) flow(members []*node, n *node, at cell) []*node {
	g.put(n, at)
	members = append(members, n)
	row := at.row
	for _, l := range n.out {
		if !l.isTrigger() && !g.placed(l.target) {
			members = g.flow(members, l.target, cell{at.column + 1, row})
			row = g.free
		}
	}
	return members
}

// lookups gives a row to each flow that joins n from the side.
func (g *grid) lookups(members []*node, n *node, column int) []*node {
	for _, l := range n.in {
		if !l.isRow() || g.placed(l.source) {
			continue
		}
		head, left := l.source, column
		for feed := head.feed(); left > 0 && feed != nil && !g.placed(feed.source); feed = head.feed() {
			head, left = feed.source, left-1
		}
		members = g.flow(members, head, cell{left, g.free})
		column++
	}
	return members
}

// triggers places the branch that carries on straight below n, and the others to its right.
func (g *grid) triggers(n *node) {
	at := g.cells[n]
	var branches []*link
	for _, l := range n.out {
		if l.isTrigger() && !g.placed(l.target) {
			branches = append(branches, l)
		}
	}
	if len(branches) == 0 {
		return
	}
	onward := slices.IndexFunc(branches, func(l *link) bool { return l.style == styleSubjobOk || l.style == styleSync })
	// A component that ends the last row has room for a branch beside it.
	beside := g.free == at.row+1 && len(branches) == len(n.out)
	if onward < 0 && !beside {
		onward = len(branches) - 1
	}
	for i, l := range branches {
		if i == onward {
			continue
		}
		if beside {
			g.free, beside = at.row, false
		}
		g.subjob(l.target, at.column+1)
	}
	if onward >= 0 {
		g.subjob(branches[onward].target, at.column)
	}
}
