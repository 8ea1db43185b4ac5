package rules

import (
	"tlint/flow"
	"tlint/talend"
)

// drawnComponent is a component of a design's own canvas. A joblet stands for all that it holds.
type drawnComponent struct {
	*talend.Component
	runs, onNormalPath bool // for a joblet, whether any part of it does or is
	empty              bool // a joblet with nothing in it but ports
}

// drawnComponents maps the names on the design's own canvas to what stands there.
func drawnComponents(job *flow.Job) map[string]*drawnComponent {
	byName := make(map[string]*drawnComponent, len(job.Design.Components))
	all := make([]drawnComponent, len(job.Design.Components))
	for i, component := range job.Design.Components {
		all[i] = drawnComponent{Component: component, empty: true}
		byName[component.Name] = &all[i]
	}
	for _, node := range job.Nodes {
		drawn := byName[node.OnCanvas().Name]
		drawn.empty = false
		if node.Runs() {
			drawn.runs = true
			drawn.onNormalPath = drawn.onNormalPath || !node.InHandler()
		}
	}
	return byName
}
