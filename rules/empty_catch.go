package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tlint/talend"
)

var _ = register(&Rule{
	ID:      "empty-catch",
	Group:   Failure,
	Level:   Warning,
	Cost:    CostsRun,
	Summary: "Java code catches an exception and carries on",
	Why: "The exception never reaches Talend, so no error link or catcher fires and the job exits 0, with a row half " +
		"converted or a step not done.",
	Fix: "Remove the try and catch, or throw the exception again after logging it. If carrying on is right, log it or set " +
		"a variable that the job tests.",
	Quiet: "It catches InterruptedException, or only guards a close(). The try block sets a true or false flag, as a " +
		"hand-written retry does; replaces a default that the code gave a context or global variable; or only wraps notifications.",
	Harm:   FalseSuccess,
	Action: "Stop Java code from hiding its errors",
	Check:  checkEmptyCatch,
})

var flexBoxes = map[string]string{"CODE_START": "Start code", "CODE_MAIN": "Main code", "CODE_END": "End code"}

func checkEmptyCatch(p *Pass) {
	for node := range p.Running(talend.RoleCode) {
		for _, script := range node.Scripts {
			count := 0
			for _, catch := range script.IdleCatches {
				if catch.GuardsClose || catch.Anticipated {
					continue // no work is lost, or the code can do without it
				}
				if strings.HasSuffix(catch.Exception, "InterruptedException") {
					continue // Java demands this catch round every sleep
				}
				if body := node.Link(talend.Iterate); body != nil && onlyNotifies(body.To.Branch()) {
					continue // a mail that cannot be sent should not fail the load
				}
				count++
				does := "does nothing"
				if catch.Prints {
					does = "only prints it"
				}
				box, line := script.Line(catch.Line)
				p.Report(Finding{
					Place: within(node, box.Position), Subject: strconv.Itoa(count),
					Message: fmt.Sprintf("%s catches %s on line %d of its %s and %s, so the job goes on as if nothing had failed.",
						named(node), catch.Exception, line, cmp.Or(flexBoxes[box.Name], "code"), does),
					Fix: "Throw the exception again, or record it.",
				})
			}
		}
	}
}
