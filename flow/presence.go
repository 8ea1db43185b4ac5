package flow

import (
	"slices"
	"strings"

	"tlint/talend"
)

// Presence says whether a component that a job names is there.
type Presence uint8

// The presences.
const (
	Present Presence = iota
	Deactivated
	Absent
	OutOfSight // it may lie in an opaque joblet, or in the job that holds this joblet
)

// Presence looks a component up by its inlined name.
func (j *Job) Presence(name string) Presence {
	if node := j.byName[name]; node != nil && !node.PassThrough {
		return Present
	}
	for dead := range j.deactivated {
		if name == dead || strings.HasPrefix(name, dead+"_") {
			return Deactivated
		}
	}
	inOpaqueJoblet := func(instance *Instance) bool { return instance.Opaque && strings.HasPrefix(name, instance.prefix) }
	if j.Item.Kind == talend.Joblet || slices.ContainsFunc(j.Instances, inOpaqueJoblet) {
		return OutOfSight
	}
	return Absent
}
