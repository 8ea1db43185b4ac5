package rules

import "tlint/talend"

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
		case node.KeepsSampleMessage():
			fault = " keeps Studio's sample message, which tells its reader nothing."
		case node.OnErrorPath() && node.SaysNothingOfFailure():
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
