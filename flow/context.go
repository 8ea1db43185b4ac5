package flow

import (
	"cmp"
	"slices"
	"strings"

	"tlint/code"
	"tlint/estate"
	"tlint/talend"
)

// designs returns the job's own design and those of its inlined joblets, whose contexts join the job's.
func (j *Job) designs() []*talend.Design {
	designs, seen := []*talend.Design{j.Design}, map[*estate.Item]bool{}
	for _, instance := range j.Instances {
		if !instance.Closed && !seen[instance.Item] {
			seen[instance.Item], designs = true, append(designs, instance.Item.Design())
		}
	}
	return designs
}

// ContextVariable returns a variable that the job or one of its joblets declares, or nil.
func (j *Job) ContextVariable(name string) *talend.ContextVariable {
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

// HasContext reports whether picking this context leaves the job with its values. A job
// without variables has none to lose.
func (j *Job) HasContext(name string) bool {
	contexts := j.Design.Contexts
	return slices.ContainsFunc(contexts, func(context talend.Context) bool { return context.Name == name }) ||
		!slices.ContainsFunc(contexts, func(context talend.Context) bool { return len(context.Variables) > 0 })
}

// UsesContext reports whether a running component or RunIf names a context variable, or hands it
// on with the whole context to a child that declares it.
func (j *Job) UsesContext(name string) bool {
	names := func(source string) bool { return strings.Contains(source, "context.") && code.Mentions(source, name) }
	for node := range j.Running() {
		handsOn := func(call *Call) bool {
			child := call.Child()
			return node.Params.Ticked("TRANSMIT_WHOLE_CONTEXT") && child != nil && child.ContextVariable(name) != nil
		}
		if node.anyText(names) || slices.ContainsFunc(node.Calls, handsOn) {
			return true
		}
	}
	return false
}

// anyText reports whether a setting, table cell, map expression or RunIf of the component passes a test.
func (n *Node) anyText(test func(string) bool) bool {
	return slices.ContainsFunc(n.Params, func(param talend.Param) bool {
		return test(param.Value) || param.Table != nil && slices.ContainsFunc(*param.Table, func(cell talend.Cell) bool { return test(cell.Value) })
	}) || slices.ContainsFunc(n.MapTables, func(table talend.MapTable) bool {
		return test(table.Filter) || slices.ContainsFunc(table.Entries, func(entry talend.MapEntry) bool { return test(entry.Expression) })
	}) || slices.ContainsFunc(n.Out, func(edge *Edge) bool { return test(edge.Condition) })
}

// Passes reports whether a tRunJob gives its child a value for this context variable, or for
// all that tlint can see may.
func (n *Node) Passes(variable string) bool {
	if n.Params.Flag("TRANSMIT_WHOLE_CONTEXT", talend.Off) != talend.Off && (n.Job.ContextVariable(variable) != nil || n.Job.HasClosedJoblet()) {
		return true
	}
	return slices.ContainsFunc(n.Params.Find("CONTEXTPARAMS").Rows(), func(row talend.Cells) bool {
		return row.Cell("PARAM_NAME_COLUMN").Value == variable
	})
}
