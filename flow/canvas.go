package flow

import (
	"cmp"
	"slices"

	"tlint/talend"
)

// drawn maps the names on the design's own canvas to what stands there.
type drawn map[string]*drawnComponent

type drawnComponent struct {
	*talend.Component
	runs, normal bool // for a joblet, whether any part of it does
	empty        bool // a joblet with nothing in it but ports
}

func (j *Job) drawn() drawn {
	components, all := make(drawn, len(j.Design.Components)), make([]drawnComponent, len(j.Design.Components))
	for i, component := range j.Design.Components {
		all[i] = drawnComponent{Component: component, empty: true}
		components[component.Name] = &all[i]
	}
	for _, node := range j.Nodes {
		c := components[node.OnCanvas().Name]
		c.runs, c.normal, c.empty = c.runs || node.Runs(), c.normal || node.Subjob.normal, false
	}
	return components
}

func (c *drawnComponent) dead() bool {
	return c != nil && c.Port == talend.NoPort && (!c.Active || !c.runs && !c.empty)
}

// DeadGroups returns the components of the design's own canvas that are deactivated or never
// run. Those that links join form one group, sorted by name.
func (j *Job) DeadGroups() (groups [][]*talend.Component) {
	components, neighbours := j.drawn(), map[string][]string{}
	for _, link := range j.Design.Links {
		if components[link.Source].dead() && components[link.Target].dead() {
			neighbours[link.Source] = append(neighbours[link.Source], link.Target)
			neighbours[link.Target] = append(neighbours[link.Target], link.Source)
		}
	}
	for _, first := range j.Design.Components {
		var group []*talend.Component
		for pending := []string{first.Name}; len(pending) > 0; pending = pending[1:] {
			if c := components[pending[0]]; c.dead() {
				delete(components, c.Name)
				group, pending = append(group, c.Component), append(pending, neighbours[c.Name]...)
			}
		}
		if group != nil {
			slices.SortFunc(group, func(a, b *talend.Component) int { return cmp.Compare(a.Name, b.Name) })
			groups = append(groups, group)
		}
	}
	return groups
}

// Tangles are what makes a canvas hard to follow.
type Tangles struct {
	Crossings [][2]*talend.Link
	Backward  []*talend.Link // of the normal path
}

// stroke is a link as a straight line.
type stroke struct {
	link     *talend.Link
	from, to talend.Point
}

const (
	// grid is Studio's grid, and the size of a component's icon, in pixels.
	grid = 32
	// maxCompared is how many of the next links down the canvas each link is compared with,
	// which keeps the search linear. On a canvas crowded past that, crossings are undercounted.
	maxCompared = 256
)

// Tangles returns the live links of the design's own canvas that cross, or that run backward.
func (j *Job) Tangles() (tangles Tangles) {
	components, strokes := j.drawn(), make([]stroke, 0, len(j.Design.Links))
	for _, link := range j.Design.Links {
		from, to := components[link.Source], components[link.Target]
		if link.Active && from != nil && to != nil && from.runs && to.runs {
			strokes = append(strokes, stroke{link, from.At, to.At})
		}
	}
	slices.SortFunc(strokes, func(a, b stroke) int {
		return cmp.Or(cmp.Compare(a.top(), b.top()), cmp.Compare(a.link.Source, b.link.Source), cmp.Compare(a.link.Target, b.link.Target))
	})
	for i, s := range strokes {
		if s.runsBackward() && components[s.link.Target].normal && j.onNormalPath(s.link) {
			tangles.Backward = append(tangles.Backward, s.link)
		}
		for _, other := range strokes[i+1 : min(i+1+maxCompared, len(strokes))] {
			if other.top() >= max(s.from.Y, s.to.Y) {
				break
			}
			if s.separates(other) && other.separates(s) {
				tangles.Crossings = append(tangles.Crossings, [2]*talend.Link{s.link, other.link})
			}
		}
	}
	return tangles
}

// onNormalPath leaves out what is drawn from or to the side: lookups, merges, rejects, RunIfs and error links.
func (j *Job) onNormalPath(link *talend.Link) bool {
	if link.Kind != talend.Row {
		return link.Kind == talend.Iterate || link.Kind == talend.OnSubjobOk || link.Kind == talend.OnComponentOk
	}
	source := j.byName[link.Source]
	if source == nil {
		return true
	}
	return !source.Subjob.FeedsLookup() && link.Connector != source.RejectConnector && (source.Role != talend.RoleMap || len(source.Out) == 1)
}

func (s stroke) top() int32 { return min(s.from.Y, s.to.Y) }

// runsBackward is true for a link that goes up or left, and neither down nor right. Going
// down to the start of the next line, or fanning out to the right, reads as text does.
func (s stroke) runsBackward() bool {
	right, down := s.to.X-s.from.X, s.to.Y-s.from.Y
	return max(right, down) <= grid && min(right, down) < -grid
}

// separates reports whether the ends of the other stroke lie on opposite sides of this one's line.
func (s stroke) separates(other stroke) bool {
	side := func(p talend.Point) int {
		return cmp.Compare(int64(s.to.X-s.from.X)*int64(p.Y-s.from.Y), int64(s.to.Y-s.from.Y)*int64(p.X-s.from.X))
	}
	return side(other.from)*side(other.to) < 0
}
