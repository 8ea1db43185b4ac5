package rules

import (
	"strings"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "secret-in-log",
	Group:   Security,
	Level:   Warning,
	Summary: "A secret is printed, logged or mailed",
	Why: "A context variable of type Password is decrypted when the job runs. Once in a message, it stays in scheduler " +
		"logs, log tables and mailboxes that far more people can read than the database.",
	Fix:    "Take the variable out of the message. On a tRunJob, untick Print Parameters under Advanced settings.",
	Quiet:  "The variable is neither of type Password nor named like a password, token or key.",
	Urgent: true,
	Check:  checkSecretInLog,
})

func checkSecretInLog(p *Pass) {
	for node := range p.Running() {
		report := func(place Place, does string, secret code.Variable, fix string, edits ...Edit) {
			p.Report(Finding{
				Place: place, Subject: secret.Name,
				Message: named(node) + " " + does + " the secret " + quoted(secret.Name) + ", so it ends up wherever that text is kept.",
				Fix:     fix,
				Edits:   edits,
			})
		}
		for _, script := range node.Scripts {
			for _, read := range script.Reads {
				if read.Printed && isSecret(p, read.Variable) {
					report(within(node, script.Locate(read.Name)), "prints", read.Variable, "Take the variable out of the output.")
				}
			}
		}
		for _, message := range messageSettings(node) {
			if !strings.Contains(message.Value, "context") && !strings.Contains(message.Value, "globalMap") {
				continue
			}
			// Read as a print, a secret that is only tested does not count.
			for _, read := range p.Model.Java("System.out.print(" + message.Value + "\n)").Reads {
				if read.Printed && isSecret(p, read.Variable) {
					report(within(node, message.Position), "has a message that includes", read.Variable, "Take the variable out of the message.")
				}
			}
		}
		if node.Role == talend.RoleRunJob && node.Params.Ticked("PRINT_PARAMETER") {
			if secret, found := passedSecret(p, node); found {
				report(AtSetting(node, "PRINT_PARAMETER"), "prints its parameters, among them", secret, "Untick Print Parameters under its Advanced settings.",
					untick(node, "PRINT_PARAMETER", "Print Parameters")...)
			}
		}
	}
}

func isSecret(p *Pass, variable code.Variable) bool {
	if named := talend.IsSecretName(variable.Name); named || variable.Scope != code.Context {
		return named
	}
	declared := p.ContextVariable(variable.Name)
	return declared != nil && declared.Password
}

func passedSecret(p *Pass, node *flow.Node) (code.Variable, bool) {
	var passed []code.Variable
	for _, row := range node.Params.Find("CONTEXTPARAMS").Rows() {
		passed = append(passed, code.Variable{Scope: code.Global, Name: row.Cell("PARAM_NAME_COLUMN").Value})
		for _, read := range p.Model.Java(row.Cell("PARAM_VALUE_COLUMN").Value).Reads {
			passed = append(passed, read.Variable)
		}
	}
	if node.Params.Ticked("TRANSMIT_WHOLE_CONTEXT") && len(p.Design.Contexts) > 0 {
		for _, variable := range p.Design.Contexts[0].Variables {
			passed = append(passed, code.Variable{Scope: code.Context, Name: variable.Name})
		}
	}
	for _, variable := range passed {
		if isSecret(p, variable) {
			return variable, true
		}
	}
	return code.Variable{}, false
}
