package solver_test

import "tlint/solver"

// The interpreter's tables, files and JDBC sessions. They count rows, where the solver has only states.

// store is a table or file, as others see it.
type store struct {
	// load is the one whose work it holds, or nil if it is untouched.
	load *load
	rows int
}

// load is all that a writer is meant to put in its store since it last emptied it.
type load struct {
	due int
	// open counts the writer and the loops around it that have yet to end.
	open int
}

// left returns the states that describe the store. There are two if every row so far is there,
// but the load was cut off.
func (s store) left() solver.Content {
	switch {
	case s.load == nil:
		return solver.Untouched
	case s.rows == 0:
		return solver.Emptied
	case s.rows < s.load.due:
		return solver.PartlyWritten
	case s.load.open > 0:
		return solver.PartlyWritten | solver.Complete
	}
	return solver.Complete
}

// change adds rows to a store, or with none empties it.
type change struct {
	store *store
	load  *load
	rows  int
	fate  solver.WriteFate
}

func (c *change) apply() {
	c.fate = solver.Committed
	c.store.load = c.load
	c.store.rows += c.rows
	if c.rows == 0 {
		c.store.rows = 0
	}
}

type session struct {
	open, autoCommit bool
	// abortsOnError is set for PostgreSQL, which after one failed statement refuses the others.
	abortsOnError, aborted bool
	pending                []*change
}

func (s *session) usable() bool { return s.open && !s.aborted }

func (s *session) execute(c *change) {
	c.fate = solver.StillPending
	s.pending = append(s.pending, c)
	if s.autoCommit {
		s.commit()
	}
}

func (s *session) fail() { s.aborted = s.open && s.abortsOnError && !s.autoCommit }

func (s *session) commit() {
	if s.aborted {
		s.discard(solver.LostOnCommit)
	}
	for _, c := range s.pending {
		c.apply()
	}
	s.pending = nil
}

func (s *session) discard(fate solver.WriteFate) {
	for _, c := range s.pending {
		c.fate = fate
	}
	s.pending = nil
	s.aborted = false
}

func (s *session) close() {
	s.discard(solver.LostOnClose)
	s.open = false
}
