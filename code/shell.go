package code

import (
	"regexp"
	"strings"
)

// echoCommand matches one echo, bare or handed to a shell, with no redirection and no second command.
var echoCommand = regexp.MustCompile(`(?i)^\s*([\w/\\:]*[/\\])?((cmd(\.exe)?\s+/c|(ba|k|z)?sh\s+-c)\s+["']?)?echo(\s[^;&|<>\n` + "`" + `]*)?\s*$`)

// OnlyEchoes reports whether a command line, as Template gives it, does nothing but print.
func OnlyEchoes(command string) bool {
	return echoCommand.MatchString(command) && !strings.Contains(command, "$(")
}
