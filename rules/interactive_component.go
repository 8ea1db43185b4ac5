package rules

import (
	"slices"

	"tlint/code"
	"tlint/flow"
	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "interactive-component",
	Group:   Failure,
	Level:   Warning,
	Cost:    CostsRun,
	Summary: "A dialog would hang or crash an unattended run",
	Why: "tMsgBox waits for a click, and so does Java that opens a Swing or AWT dialog, such as JOptionPane or " +
		"JFileChooser. Under a scheduler it hangs for ever, or throws on a server without a display.",
	Fix: "Replace it with a tWarn or a tDie, and take input from context variables.",
	Quiet: "A RunIf on a context variable stands before it, so that an unattended run can switch it off; the Java " +
		"opens it in a branch, and uses a context variable or isHeadless; or it is reached only through a RunIf on an " +
		"earlier tMsgBox's answer, so that the run has stopped there already.",
	Check: checkInteractiveComponent,
})

func checkInteractiveComponent(p *Pass) {
	for node := range p.Running() {
		script := scriptWithDialog(node)
		if script == nil && node.Role != talend.RoleDialog {
			continue
		}
		if node.Optional() {
			continue // an unattended run can switch it off
		}
		if followsAnswer(node, map[*flow.Node]bool{}) {
			continue // the run stops at the earlier dialog
		}
		finding := Finding{
			Place:   At(node),
			Message: named(node) + " opens a dialog, so an unattended run hangs or crashes there.",
			Fix:     "Replace it with a tWarn or a tDie.",
		}
		if node.Role == talend.RoleDialog && asksForInput(node) {
			finding.Fix = "Take the answer from a context variable, and remove the dialog."
		}
		if script != nil {
			finding.Place = within(node, script.Locate(script.Dialog.Name))
			finding.Fix = "Take " + script.Dialog.Name + " out of its Java. Report through a tWarn or a tDie, and take input from context variables."
		}
		p.Report(finding)
	}
}

const (
	dialogAnswer    = "_RESULT"
	questionButtons = "6" // how tMsgBox saves the choice Question
)

func asksForInput(dialog *flow.Node) bool {
	return dialog.Params.Value("BUTTONS") == questionButtons || len(dialog.Job.Readings(dialog.Name+dialogAnswer)) > 0
}

// followsAnswer reports whether every way to a component passes a RunIf on a dialog's answer.
func followsAnswer(node *flow.Node, known map[*flow.Node]bool) bool {
	if follows, seen := known[node]; seen {
		return follows
	}
	known[node] = false
	for _, edge := range node.In {
		if edge.Kind == talend.Lookup || !edge.CanFire() {
			continue // it does not start the component
		}
		known[node] = testsAnswer(edge) || followsAnswer(edge.From, known)
		if !known[node] {
			break
		}
	}
	return known[node]
}

// testsAnswer reports whether a link is a RunIf on the answer of a dialog that has opened by then.
func testsAnswer(link *flow.Edge) bool {
	if link.Guard == nil {
		return false
	}
	isGuard := func(reading flow.Reading) bool { return reading.Script == link.Guard }
	for dialog := range link.From.Job.Running(talend.RoleDialog) {
		if !slices.ContainsFunc(dialog.Job.Readings(dialog.Name+dialogAnswer), isGuard) {
			continue
		}
		if dialog == link.From || dialog.Precedes(link.To) && dialog.AlwaysRunsWith(link.From) {
			return true
		}
	}
	return false
}

// scriptWithDialog returns the component's first piece of Java that opens a dialog in an unattended run, or nil.
func scriptWithDialog(node *flow.Node) *flow.Script {
	usesContext := func(read code.Read) bool { return read.Scope == code.Context && read.Used }
	for i := range node.Scripts {
		script := &node.Scripts[i]
		if script.Dialog == nil {
			continue
		}
		if script.Dialog.Conditional && slices.ContainsFunc(script.Reads, usesContext) {
			continue // the variable may switch it off
		}
		if script.Dialog.Conditional && code.Mentions(script.Source, "isHeadless") {
			continue // it looks for a display first
		}
		return script
	}
	return nil
}
