package rules

import "tlint/internal/phrase"

var _ = register(&Rule{
	ID:      "hardcoded-environment",
	Group:   Convention,
	Level:   Warning,
	Summary: "A host, URL or absolute path is typed into a component",
	Why: "The job has to be edited to move from test to production, so what runs is not what was tested. A copy that is " +
		"not edited reads, or overwrites, the other environment's data.",
	Fix: "Put the value in a context variable (F5 in the field), with a value for each environment.",
	Quiet: "The value starts with a variable, or is a relative path; the setting is not in effect; or the component never " +
		"runs or is unknown. Scratch folders, proxies, namespaces and literals in Java code are not checked. One finding " +
		"covers all the settings of a component, and tlint never shows the value.",
	Check: checkHardcodedEnvironment,
})

func checkHardcodedEnvironment(p *Pass) {
	for node := range p.Running() {
		addresses := node.FixedAddresses()
		if len(addresses) == 0 {
			continue
		}
		var fixed []string
		for _, address := range addresses {
			fixed = append(fixed, "a fixed "+address.Kind+" in "+quoted(address.Setting.Name))
		}
		p.Report(Finding{
			Place:   within(node, addresses[0].Setting.Position),
			Message: named(node) + " has " + phrase.And(fixed) + ", so the job must be edited to run anywhere else.",
			Fix:     "Take the value from a context variable.",
		})
	}
}
