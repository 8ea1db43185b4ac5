// Package rules holds tlint's rules, one to a file. A rule asks package flow and the
// catalogue; it reads no XML and does no I/O.
package rules

// Rule is everything about one check: the same value feeds "tlint explain", docs/rules and SARIF.
type Rule struct {
	ID    string
	Group Group
	Level Level // by default; a Convention rule is off until enabled
	// Summary is one line, without a full stop.
	Summary string
	// Why, Fix and Quiet are paragraphs of plain text: why it matters, what to change in
	// Studio, and when the rule says nothing.
	Why, Fix, Quiet string
	Harm            Harm
}

// Group is a family of rules that can be switched together.
type Group string

// The groups.
const (
	Core        Group = "core"
	Failure     Group = "failure"
	Transaction Group = "transaction"
	Reference   Group = "reference"
	Security    Group = "security"
	Waiver      Group = "waiver"
	Convention  Group = "convention"
	House       Group = "house"
)

// Harm is what a rule's findings expose a job to.
type Harm uint8

// The harms, which combine.
const (
	LosesRows Harm = 1 << iota
	FalseSuccess
	FailsUnseen
	PartialLoad
)

// Markdown returns the rule's whole explanation.
func (r *Rule) Markdown() string { return r.Why }

// Text returns the rule's whole explanation as plain text.
func (r *Rule) Text() string { return r.Why }
