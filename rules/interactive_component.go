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
	Quiet: "A RunIf on a context variable stands before it, so that an unattended run can switch it off; or the Java " +
		"opens it in a branch, and uses a context variable or isHeadless.",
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
		finding := Finding{
			Place:   At(node),
			Message: named(node) + " opens a dialog, so an unattended run hangs or crashes there.",
			Fix:     "Replace it with a tWarn or a tDie.",
		}
		if script != nil {
			finding.Place = within(node, script.Locate(script.Dialog.Name))
			finding.Fix = "Take " + script.Dialog.Name + " out of its Java. Report through a tWarn or a tDie, and take input from context variables."
		}
		p.Report(finding)
	}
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
