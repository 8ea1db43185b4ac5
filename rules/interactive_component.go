package rules

import "tlint/talend"

var _ = register(&Rule{
	ID:      "interactive-component",
	Group:   Failure,
	Level:   Warning,
	Summary: "A dialog would hang or crash an unattended run",
	Why:     "tMsgBox waits for a click. Under a scheduler it hangs for ever, or throws on a server without a display.",
	Fix:     "Replace it with a tWarn or a tDie, and take input from context variables.",
	Check:   checkInteractiveComponent,
})

func checkInteractiveComponent(p *Pass) {
	for node := range p.Running(talend.RoleDialog) {
		p.Report(Finding{
			Place:   At(node),
			Message: named(node) + " opens a dialog, so an unattended run hangs or crashes there.",
			Fix:     "Replace it with a tWarn or a tDie.",
		})
	}
}
