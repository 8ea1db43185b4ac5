package flow

import (
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// sampleMessages are what Studio puts in a new tDie and tWarn.
var sampleMessages = map[talend.Role]string{talend.RoleDie: "the end is near", talend.RoleWarn: "this is a warning"}

// KeepsSampleMessage reports whether a tDie or tWarn still has Studio's own text.
func (n *Node) KeepsSampleMessage() bool {
	sample, hasSample := sampleMessages[n.Role]
	if !hasSample {
		return false
	}
	message := n.Params.Find("MESSAGE")
	return message == nil || strings.TrimSpace(message.Value) == `"`+sample+`"`
}

// SaysNothingOfFailure reports whether a tDie, tWarn or mail has only fixed text, without the job's name.
// Any variable may hold the name or the error, and so may an attachment.
func (n *Node) SaysNothingOfFailure() bool {
	messages := n.Messages()
	return len(messages) > 0 && len(n.Params.Find("ATTACHMENTS").Rows()) == 0 && !slices.ContainsFunc(messages, func(message *talend.Param) bool {
		text, fixed := code.Literal(message.Value)
		return !fixed && message.Value != "" || strings.Contains(asWords(text), asWords(n.Job.Item.Label))
	})
}

func asWords(text string) string { return strings.ReplaceAll(strings.ToLower(text), "_", " ") }

// ConsolePrint returns where a component prints to standard output, if it does. A stack trace
// goes to standard error, and is no logging.
func (n *Node) ConsolePrint() (position talend.Position, prints bool) {
	for i := range n.Scripts {
		if script := &n.Scripts[i]; script.Use == Program && script.Prints && code.Mentions(script.Source, "out") && code.Mentions(script.Source, "System") {
			return script.Locate("System.out"), true
		}
	}
	return n.Position, n.Role == talend.RolePrint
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
