package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "interactive-component",
	Group:   Failure,
	Level:   Warning,
	Cost:    CostsRun,
	Summary: "A dialog would hang or crash an unattended run",
	Why:     "tMsgBox waits for a click. Under a scheduler it hangs for ever, or throws on a server without a display.",
	Fix:     "Replace it with a tWarn or a tDie, and take input from context variables.",
	Quiet:   "A RunIf on a context variable stands before it, so that an unattended run can switch it off.",
	Check:   checkInteractiveComponent,
})

func checkInteractiveComponent(p *Pass) {
	for node := range p.Running(talend.RoleDialog) {
		if node.Optional() {
			continue
		}
		p.Report(Finding{
			Place:   At(node),
			Message: named(node) + " opens a dialog, so an unattended run hangs or crashes there.",
			Fix:     "Replace it with a tWarn or a tDie.",
		})
	}
}
