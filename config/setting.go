package config

import (
	"slices"
	"strings"

	"tlint/rules"
)

// Setting is how a rule runs on one file.
type Setting struct {
	Rule    *rules.Rule
	Level   rules.Level
	Options rules.Options
}

// Settings are those of the rules that run on one file.
type Settings []Setting

// Of returns a rule's setting. One that does not run is Off, with its default options.
func (s Settings) Of(rule *rules.Rule) Setting {
	for i := range s {
		if s[i].Rule == rule {
			return s[i]
		}
	}
	return Setting{Rule: rule, Options: rule.Defaults}
}

// OptionsOf returns a rule's options.
func (s Settings) OptionsOf(rule *rules.Rule) rules.Options { return s.Of(rule).Options }

// everyRule stands for all rules wherever a rule id or a group can.
const everyRule = "all"

// selection is a list of rule ids, groups and "all".
type selection []string

// precision is how closely a selection names a rule. The closer of two wins.
type precision uint8

const (
	unnamed precision = iota
	byAll
	byGroup
	byID
)

func (s selection) names(rule *rules.Rule) precision {
	switch {
	case slices.Contains(s, rule.ID):
		return byID
	case rule.Mandatory: // no group turns it off, or a damaged job would pass as clean
		return unnamed
	case slices.Contains(s, string(rule.Group)):
		return byGroup
	case slices.Contains(s, everyRule):
		return byAll
	}
	return unnamed
}

type switches struct {
	enable, disable selection
}

// groupNames are the selectors that are not rule ids.
func groupNames() []string {
	names := []string{everyRule}
	for _, group := range rules.Groups {
		names = append(names, string(group))
	}
	return names
}

func (c *Config) checkSelector(name string) error {
	if known := append(c.RuleIDs(), groupNames()...); !slices.Contains(known, name) {
		return unknown("rule or group", name, known)
	}
	return nil
}

// Select applies --only, --enable and --disable, which beat the file and its overrides.
// Each holds rule ids, groups or "all". Call it before For is in use.
func (c *Config) Select(only, enable, disable []string) error {
	var lists [3]selection
	for i, names := range [...][]string{only, enable, disable} {
		for _, name := range names {
			name = strings.TrimSpace(name)
			if err := c.checkSelector(name); err != nil {
				return err
			}
			lists[i] = append(lists[i], name)
		}
	}
	c.only, c.flags = lists[0], switches{lists[1], lists[2]}
	c.usual = c.settings(nil)
	return nil
}

// For returns the rules that are on for a file, by its absolute path, in the order of
// Rules. It is safe for concurrent use. The slice is shared, and must not be changed.
func (c *Config) For(path string) Settings {
	var matching []*layer
	for i := range c.overrides {
		if c.overrides[i].paths.Match(path) {
			matching = append(matching, &c.overrides[i].layer)
		}
	}
	if matching == nil {
		return c.usual
	}
	return c.settings(matching)
}

func (c *Config) settings(overrides []*layer) Settings {
	settings := make(Settings, 0, len(c.Rules))
	for _, rule := range c.Rules {
		state := c.configured(rule, overrides)
		if rule.OptionsOf != nil {
			state.Options = c.configured(rule.OptionsOf, overrides).Options
		}
		if len(c.only) > 0 {
			// A group narrows the run, and does not bring back what the team turned off.
			named := c.only.names(rule)
			state.on = named == byID || (named != unnamed || rule.Mandatory) && !state.turnedOff
		}
		state.turn(c.flags.enable.names(rule), c.flags.disable.names(rule))
		if state.on {
			settings = append(settings, state.Setting)
		}
	}
	return slices.Clip(settings)
}

// configured returns a rule's state under the file alone, before the command's flags.
func (c *Config) configured(rule *rules.Rule, overrides []*layer) *ruleState {
	state := &ruleState{Setting: Setting{rule, rule.Level, rule.Defaults}, on: rule.DefaultLevel() != rules.Off}
	if slices.Contains(c.dormant, rule) {
		state.turn(unnamed, byID)
	}
	state.apply(&c.base)
	for _, override := range overrides {
		state.apply(override)
	}
	return state
}

// ruleState is a rule's setting while the layers are applied. Its Level is never Off, so
// that turning the rule back on restores it.
type ruleState struct {
	Setting
	on        bool
	turnedOff bool // in so many words, not merely by default
}

func (s *ruleState) apply(layer *layer) {
	enable, disable := layer.enable.names(s.Rule), layer.disable.names(s.Rule)
	tuning := layer.tunings[s.Rule]
	for _, set := range tuning.options {
		set(&s.Options)
	}
	switch {
	case tuning.hasLevel && tuning.level == rules.Off:
		disable = byID
	case tuning.hasLevel:
		s.Level, enable = tuning.level, byID
	case len(tuning.options) > 0 && s.Rule.Group == rules.Convention && !s.turnedOff:
		enable = byID
	}
	s.turn(enable, disable)
}

func (s *ruleState) turn(enable, disable precision) {
	if enable != unnamed || disable != unnamed {
		s.on, s.turnedOff = enable > disable, enable <= disable
	}
}
