package rules

import (
	"tlint/estate"
	"tlint/flow"
	"tlint/talend"
)

// Edit sets one checkbox or list of a component. Links and typed values are never edited.
type Edit struct {
	Item      *estate.Item // the job or joblet on whose canvas the component stands
	Component *talend.Component
	Setting   string // its classic name
	Value     string
	Label     string // the setting's name in Studio

	node *flow.Node
}

// String words the edit as a step in Studio.
func (e Edit) String() string {
	on := " on " + quoted(e.Component.Name)
	switch e.Value {
	case "true":
		return "tick " + e.Label + on
	case "false":
		return "untick " + e.Label + on
	}
	return "set " + e.Label + " to " + e.Value + on
}

func choose(node *flow.Node, setting, label, value string) []Edit {
	return []Edit{{Item: node.Owner, Component: node.Component, Setting: setting, Value: value, Label: label, node: node}}
}

func tick(node *flow.Node, box, label string) []Edit { return choose(node, box, label, "true") }

func untick(node *flow.Node, box, label string) []Edit { return choose(node, box, label, "false") }

// tickDie ticks the component's Die on error, and that of each tParallelize that would swallow
// what it then throws. There is no edit unless the component has the box, and it is off.
func tickDie(node *flow.Node) (edits []Edit) {
	// Links can run in a circle, and no real job nests this deep.
	const maxBoxes = 8
	for ; node != nil && node.DieOnError() == talend.Off && len(edits) < maxBoxes; node = node.Swallower() {
		edits = append(edits, tick(node, node.DieParam, node.DieLabel())...)
	}
	return edits
}
