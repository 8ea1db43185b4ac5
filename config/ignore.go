package config

import (
	"strings"
	"time"

	"tlint/rules"
	"tlint/talend"
)

// Ignore is an [[ignore]] entry. Job, Component and Paths narrow it when they are not empty.
type Ignore struct {
	Rules          []*rules.Rule
	Job, Component string
	Paths          Globs
	Reason         string    // empty if missing, which makes the entry an invalid waiver
	Until          time.Time // the start, in UTC, of the last day on which it holds; zero if none
	Position       talend.Position
}

func (c *Config) readIgnore(table value) Ignore {
	table.allow("rule", "job", "component", "paths", "reason", "until")
	ignore := Ignore{
		Job: table.get("job").name(), Component: table.get("component").name(), Paths: c.readGlobs(table.get("paths")),
		Reason: strings.TrimSpace(table.get("reason").text()), Until: table.get("until").date(), Position: table.position,
	}
	for _, entry := range table.need("rule").list() {
		rule, err := c.Rule(entry.name())
		if err != nil {
			entry.fail("%v", err)
		} else if rule.Mandatory {
			entry.fail(`%q cannot be waived; repair the file, or list it under "exclude"`, rule.ID)
		}
		ignore.Rules = append(ignore.Rules, rule)
	}
	// An empty list would otherwise widen the waiver to every file.
	if paths := table.get("paths"); paths.present() && len(ignore.Paths) == 0 {
		paths.fail(`"paths" must not be empty`)
	}
	if len(ignore.Rules) == 0 {
		table.get("rule").fail(`"rule" must not be empty`)
	}
	return ignore
}
