package flow

import (
	"slices"

	"tlint/talend"
)

// designs returns the job's own design and those of its inlined joblets, whose contexts join the job's.
func (j *Job) designs() []*talend.Design {
	designs := []*talend.Design{j.Design}
	for _, instance := range j.Instances {
		if !instance.Closed {
			designs = append(designs, instance.Item.Design())
		}
	}
	return designs
}

// ContextVariable returns a variable that the job or one of its joblets declares, or nil.
func (j *Job) ContextVariable(name string) *talend.ContextVariable {
	for _, design := range j.designs() {
		for _, context := range design.Contexts {
			for i := range context.Variables {
				if context.Variables[i].Name == name {
					return &context.Variables[i]
				}
			}
		}
	}
	return nil
}

// HasContext reports whether picking this context leaves the job with its values. A job
// without variables has none to lose.
func (j *Job) HasContext(name string) bool {
	contexts := j.Design.Contexts
	return slices.ContainsFunc(contexts, func(context talend.Context) bool { return context.Name == name }) ||
		!slices.ContainsFunc(contexts, func(context talend.Context) bool { return len(context.Variables) > 0 })
}

// Messages returns the text settings of a tDie, tWarn or mail.
func (n *Node) Messages() (messages []*talend.Param) {
	if n.Role == talend.RoleDie || n.Role == talend.RoleWarn || n.Role == talend.RoleMail {
		for _, name := range []string{"SUBJECT", "MESSAGE"} {
			if param := n.Params.Find(name); param != nil {
				messages = append(messages, param)
			}
		}
	}
	return messages
}
