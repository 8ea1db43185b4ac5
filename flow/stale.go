package flow

import (
	"cmp"
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// Presence says whether a component that a job names is there.
type Presence uint8

// The presences.
const (
	Present Presence = iota
	Deactivated
	Absent
	OutOfSight // it may lie in a closed joblet, or in the job that holds this joblet
)

// presence looks a component up by its inlined name.
func (j *Job) presence(name string) Presence {
	if node := j.byName[name]; node != nil && !node.PassThrough {
		return Present
	}
	for dead := range j.deactivated {
		if name == dead || strings.HasPrefix(name, dead+"_") {
			return Deactivated
		}
	}
	inClosedJoblet := func(instance *Instance) bool { return instance.Closed && strings.HasPrefix(name, instance.prefix) }
	if j.Item.Kind == talend.Joblet || slices.ContainsFunc(j.Instances, inClosedJoblet) {
		return OutOfSight
	}
	return Absent
}

// ResultReading is a reading of a key that is named after a component.
type ResultReading struct {
	Reading
	Owner    string // the component's inlined name
	Presence Presence
}

// ResultReadings returns each reading of a component's result whose key no code puts by hand.
func (j *Job) ResultReadings() (found []ResultReading) {
	for key, readings := range j.readings {
		owner := keyOwner(key)
		if owner == "" || j.sets[variable{Scope: code.Global, Name: key}] != nil {
			continue
		}
		presence := j.presence(owner)
		if presence != Present && j.setsAnyKey {
			presence = OutOfSight
		}
		for _, reading := range readings {
			found = append(found, ResultReading{reading, owner, presence})
		}
	}
	slices.SortStableFunc(found, func(a, b ResultReading) int {
		return cmp.Or(cmp.Compare(a.Node.Name, b.Node.Name), cmp.Compare(a.Name, b.Name))
	})
	return found
}
