// Package diff says what differs between two versions of an estate, in Studio's terms.
// Its result holds no secret: text from a job enters it only as a name, or masked.
package diff

import "tlint/talend"

// Changes is what a change did to the designs.
type Changes struct {
	Designs []Design // by project, folder and name
	// Resaved counts the files that changed while their design did not.
	Resaved int
}

// Design is a job or joblet that changed. It is named as it is now, or was last.
type Design struct {
	Kind                           talend.Kind
	Project, Folder, Name, Version string
	Action                         Action
	// Facts are about the item as a whole, such as "renamed from load" or "version 0.1 → 0.2".
	Facts []string
	Parts []Part
	// Affects names the jobs that hold or call it, directly or not.
	Affects []string
}

// Action is what happened to a design, a part of one, or a line.
type Action string

// The actions.
const (
	Changed     Action = "changed"
	Added       Action = "added"
	Removed     Action = "removed"
	Activated   Action = "activated"
	Deactivated Action = "deactivated"
	Binned      Action = "moved to the recycle bin"
	Restored    Action = "restored from the recycle bin"
	Unreadable  Action = "unreadable"
)

// Part is a component, a link, or a section of a design such as its context variables.
type Part struct {
	Subject string
	Action  Action
	Details []Detail
}

// Detail is one changed setting, column or expression.
type Detail struct {
	Label string
	// Before and After are safe forms of the value. Before is empty for something new.
	Before, After string
	// Remark says in words what the values do not.
	Remark string
	// Lines are the changed lines of code, or rows of a table.
	Lines []Line
	// Waiver marks a new tlint:ignore, which a reviewer must not miss.
	Waiver bool
	prose  bool // it cannot change what the job does
}

// Line is a line that was Added or Removed, or Changed in a masked part alone.
type Line struct {
	Action Action
	Text   string
}

// NewWaivers counts the details that add a waiver.
func (c *Changes) NewWaivers() int {
	count := 0
	for _, design := range c.Designs {
		for _, part := range design.Parts {
			for _, detail := range part.Details {
				if detail.Waiver {
					count++
				}
			}
		}
	}
	return count
}
