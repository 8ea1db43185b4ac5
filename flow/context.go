package flow

import (
	"cmp"
	"slices"

	"tlint/estate"
	"tlint/talend"
)

// designs returns the job's own design and those of its inlined joblets, whose contexts join the job's.
func (j *Job) designs() []*talend.Design {
	designs, seen := []*talend.Design{j.Design}, map[*estate.Item]bool{}
	for _, instance := range j.Instances {
		if !instance.Opaque && !seen[instance.Item] {
			seen[instance.Item], designs = true, append(designs, instance.Item.Design())
		}
	}
	return designs
}

// ContextVariable returns a variable that the job or one of its joblets declares, or nil.
func (j *Job) ContextVariable(name string) *talend.ContextVariable {
	// Most names are found at once, which spares an index for each job.
	const shortList = 200
	if contexts := j.Design.Contexts; len(contexts) > 0 && len(contexts[0].Variables) <= shortList {
		if at := slices.IndexFunc(contexts[0].Variables, func(variable talend.ContextVariable) bool { return variable.Name == name }); at >= 0 {
			return &contexts[0].Variables[at]
		}
	}
	j.variablesOnce.Do(func() {
		j.variables = map[string]*talend.ContextVariable{}
		for _, design := range j.designs() {
			for _, context := range design.Contexts {
				for i, variable := range context.Variables {
					j.variables[variable.Name] = cmp.Or(j.variables[variable.Name], &context.Variables[i])
				}
			}
		}
	})
	return j.variables[name]
}

// Passes reports whether a tRunJob gives its child a value for this context variable, or for
// all that tlint can see may.
func (n *Node) Passes(variable string) bool {
	if n.Params.Flag("TRANSMIT_WHOLE_CONTEXT", talend.Off) != talend.Off && (n.Job.ContextVariable(variable) != nil || n.Job.HasOpaqueJoblet()) {
		return true
	}
	return slices.ContainsFunc(n.Params.Find("CONTEXTPARAMS").Rows(), func(row talend.Cells) bool {
		return row.Cell("PARAM_NAME_COLUMN").Value == variable
	})
}
