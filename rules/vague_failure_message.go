package rules

import (
	"strings"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "vague-failure-message",
	Group:   Convention,
	Level:   Warning,
	Summary: "A failure message does not say what failed",
	Why: "Whoever is woken by the message has to work out which job sent it and why. Studio's sample texts say nothing at " +
		"all, and a fixed text says the same for every cause.",
	Fix: "Build the message from jobName and the failed component's ERROR_MESSAGE, or after a tLogCatcher from its job and " +
		"message columns.",
	Quiet: "The text is the author's own and is not on an error path. On an error path, the message or the mail's subject " +
		"uses any variable or holds the job's name, or the mail has an attachment.",
	Check: checkVagueFailureMessage,
})

func checkVagueFailureMessage(p *Pass) {
	for node := range p.Running(talend.RoleDie, talend.RoleWarn, talend.RoleMail) {
		var fault string
		switch {
		case keepsSampleMessage(node):
			fault = " keeps Studio's sample message, which tells its reader nothing."
		case node.OnErrorPath() && hasOnlyFixedText(node):
			fault = " reports a failure in fixed text that holds neither the job's name nor the error's message."
		default:
			continue
		}
		fix := "Say what happened, and add jobName."
		if trigger := node.Subjob.Trigger; trigger != nil && trigger.Kind == talend.OnComponentError {
			fix = "Add jobName and " + trigger.From.Component.Name + "_ERROR_MESSAGE to the message."
		} else if node.OnErrorPath() {
			fix = "Add jobName and the error's message."
		}
		p.Report(Finding{Place: AtSetting(node, "MESSAGE"), Message: named(node) + fault, Fix: fix})
	}
}

// sampleMessages are what Studio puts in a new tDie and tWarn.
var sampleMessages = map[talend.Role]string{talend.RoleDie: `"the end is near"`, talend.RoleWarn: `"this is a warning"`}

func keepsSampleMessage(node *flow.Node) bool {
	sample, hasSample := sampleMessages[node.Role]
	if !hasSample {
		return false
	}
	message := node.Params.Find("MESSAGE")
	return message == nil || strings.TrimSpace(message.Value) == sample
}

// hasOnlyFixedText reports whether a message can hold neither the job's name nor the error.
func hasOnlyFixedText(node *flow.Node) bool {
	if len(node.Params.Find("ATTACHMENTS").Rows()) > 0 {
		return false // the attachment may be the log
	}
	messages := messageSettings(node)
	for _, message := range messages {
		text, fixed := code.Literal(message.Value)
		if !fixed && message.Value != "" {
			return false // any variable may hold the name or the error
		}
		if strings.Contains(asProse(text), asProse(node.Job.Item.Label)) {
			return false
		}
	}
	return len(messages) > 0
}

func asProse(text string) string { return strings.ReplaceAll(strings.ToLower(text), "_", " ") }
