package config

import (
	"regexp"
	"strings"

	"tlint/rules"
)

// layer is what the top of the file, or one override, says about rules.
type layer struct {
	switches
	tunings map[*rules.Rule]tuning
}

type override struct {
	paths Globs
	layer
}

// tuning is one [rules.ID] table.
type tuning struct {
	level    rules.Level
	hasLevel bool
	options  []func(*rules.Options)
}

func (c *Config) readLayer(table value) layer {
	read := layer{
		switches: switches{c.readSelection(table.get("enable")), c.readSelection(table.get("disable"))},
		tunings:  map[*rules.Rule]tuning{},
	}
	for _, field := range table.get("rules").fields() {
		if rule, err := c.Rule(field.key); err != nil {
			field.fail("%v", err)
		} else {
			read.tunings[rule] = readTuning(rule, field)
		}
	}
	return read
}

func (c *Config) readSelection(list value) selection {
	for _, entry := range list.list() {
		if err := c.checkSelector(entry.name()); err != nil {
			entry.fail("%v", err)
		}
	}
	return list.names()
}

func readTuning(rule *rules.Rule, table value) (read tuning) {
	if !table.isTable() {
		table.fail(`%q must be a table; to set its level, write %s.level = "off"`, rule.ID, rule.ID)
	}
	keys := []string{"level"}
	for _, option := range rule.Options {
		keys = append(keys, string(option.Key))
	}
	table.allow(keys...)
	for _, field := range table.fields() {
		if field.key == "level" {
			read.level, read.hasLevel = readLevel(field), true
		} else {
			read.options = append(read.options, readOption(field))
		}
	}
	return read
}

func readLevel(field value) rules.Level {
	level, known := rules.ParseLevel(strings.ToLower(field.text()))
	if !known {
		field.fail(`unknown level %q; use "error", "warning", "note" or "off"`, field.text())
	}
	return level
}

func readOption(field value) func(*rules.Options) {
	switch rules.OptionKey(field.key) {
	case rules.OptionMax:
		most := field.count()
		return func(options *rules.Options) { options.Max = most }
	case rules.OptionJoblets:
		joblets := field.names()
		if len(joblets) == 0 {
			field.fail(`"joblets" must name a joblet; to do without one, set level = "off"`)
		}
		return func(options *rules.Options) { options.Joblets = joblets }
	case rules.OptionScope:
		entryOnly := field.oneOf("all", "entry") == "entry"
		return func(options *rules.Options) { options.EntryOnly = entryOnly }
	case rules.OptionVariable:
		variable := strings.TrimPrefix(field.name(), "context.")
		return func(options *rules.Options) { options.Variable = variable }
	case rules.OptionPattern:
		pattern, err := regexp.Compile(field.text())
		if err != nil {
			field.fail("%v", err)
		}
		return func(options *rules.Options) { options.Pattern = pattern }
	}
	field.fail("the option %q cannot be set", field.key)
	return nil
}
