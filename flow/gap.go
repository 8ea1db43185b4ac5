package flow

import (
	"tlint/estate"
	"tlint/talend"
)

// Gap is something in a job that tlint cannot see into, and that can keep a rule quiet.
type Gap struct {
	Kind GapKind
	Name string // of the component type, job or joblet
}

// GapKind is a sort of Gap.
type GapKind uint8

// The sorts of gap.
const (
	UnknownType GapKind = iota
	UnseenChild
	UnseenJoblet
	UnknownBox
)

func (j *Job) findGaps() (gaps []Gap) {
	for _, node := range j.Nodes {
		switch {
		case node.Instance != nil || node.Spec == openSpec:
		case node.Role == talend.RoleUnknown:
			gaps = append(gaps, Gap{UnknownType, node.Type})
		case node.DieParam != "" && node.DieOnError() == talend.Unknown && (node.DieDefault != talend.Unknown || node.Is(talend.DropsRows) || node.Params.Find(node.DieParam) != nil):
			gaps = append(gaps, Gap{UnknownBox, node.Type})
		}
	}
	for _, call := range j.Calls {
		if call.Outcome == estate.NotAtHand && call.Node.Instance == nil && !call.IsDeclared() {
			gaps = append(gaps, Gap{UnseenChild, call.ChildName()})
		}
	}
	for _, instance := range j.Instances {
		outOfSight := instance.Outcome == estate.NotAtHand || instance.Outcome == estate.Found
		if instance.Opaque && outOfSight && !instance.declared && (instance.Parent == nil || instance.HoldsItself) {
			gaps = append(gaps, Gap{UnseenJoblet, instance.Key})
		}
	}
	return gaps
}
