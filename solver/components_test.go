package solver_test

import (
	"tlint/flow"
	"tlint/solver"
)

// What each type of component does in the interpreter.

// work runs a component up to its end part, with the begin and rows parts of those that it feeds.
func (r *run) work(c *component) *stop {
	switch c.kind {
	case tPrejob, tPostjob:
		return nil
	case tFileInput, tLogCatcher:
		return r.read(c)
	case tParallelize:
		return r.runBranches(c)
	case tRow:
		return r.runStatement(c)
	case tDie:
		return r.die(c)
	}
	if r.strikes(solver.Throws, c) {
		return &stop{at: c}
	}
	switch c.kind {
	case tLoop:
		return r.runLoop(c)
	case tJava:
		return r.runJava(c)
	case tWarn:
		r.hear(flow.Warns)
		if r.catcher != nil && r.catcher.hearsWarnings && r.tellCatcher() {
			return &stop{c, true}
		}
	case tSendMail:
		r.hear(flow.Alerts)
	case tConnection:
		r.shared = r.connect(c.autoCommit)
	case tCommit, tRollback:
		return r.endTransaction(c)
	case tClose:
		r.shared.close()
	}
	return nil
}

func (r *run) die(c *component) *stop {
	r.noteFailureOnPurpose(c)
	r.hear(flow.Dies)
	defer restore(&r.answering, new(r.fault))()
	if r.catcher != nil && r.catcher.hearsDeaths && r.tellCatcher() {
		return &stop{c, true}
	}
	r.failed = true
	r.code = &c.exitCode
	return &stop{c, c.exitsJVM}
}

func (r *run) runJava(c *component) *stop {
	if c.setsFlag != "" {
		r.flags[c.setsFlag] = true
	}
	if !c.throws && !c.exitsJVM || c.maybe && r.toss() {
		return nil
	}
	if c.throws || c.exitCode != 0 {
		r.noteFailureOnPurpose(c)
	}
	if c.exitsJVM {
		r.code = &c.exitCode
	}
	return &stop{c, c.exitsJVM}
}

func (r *run) connect(autoCommit bool) session {
	return session{open: true, autoCommit: autoCommit, abortsOnError: r.database == "Postgresql"}
}

func (r *run) endTransaction(c *component) *stop {
	switch {
	case !r.shared.open:
		return nil
	case r.shared.autoCommit:
		r.noteFault(solver.Throws, c) // the drivers refuse
		return &stop{at: c}
	case c.kind == tCommit:
		r.shared.commit()
	default:
		r.shared.discard(solver.RolledBack)
	}
	if c.closes {
		r.shared.close()
	}
	return nil
}

// read begins every writer before the reader opens anything.
func (r *run) read(reader *component) *stop {
	rows := 1
	if reader.kind == tFileInput {
		rows = r.count()
	}
	outputs := reader.targets(row)
	if stopped := untilStopped(outputs, func(output *component) *stop { return r.beginWriter(output, rows) }); stopped != nil {
		return stopped
	}
	if r.strikes(solver.Throws, reader) {
		return &stop{at: reader}
	}
	if r.strikes(solver.FindsNoFile, reader) {
		return nil
	}
	for range rows {
		if reader.dieOnError && r.strikes(solver.Throws, reader) {
			return &stop{at: reader}
		}
		if r.strikes(solver.SkipsRow, reader) {
			continue
		}
		if stopped := untilStopped(outputs, r.writeRow); stopped != nil {
			return stopped
		}
	}
	return nil
}

// writer is the state of a component that writes to a store of its own.
type writer struct {
	store            store
	load             *load
	session          *session
	queued, received int
	// last is its last change in a run that was untroubled until then, unless a full batch made it.
	last *change
}

func (r *run) runStatement(c *component) *stop {
	if stopped := r.beginWriter(c, 1); stopped != nil {
		return stopped
	}
	if stopped := r.writeRow(c); stopped != nil {
		return stopped
	}
	return r.endWriter(c)
}

// beginWriter connects and runs the table action. Both throw whatever Die on error says.
func (r *run) beginWriter(c *component, due int) *stop {
	if r.writers[c] == nil {
		r.writers[c] = &writer{load: &load{}}
	}
	w := r.writers[c]
	w.queued = 0
	w.received = 0
	w.session = &r.shared
	if !c.onConnection {
		w.session = new(r.connect(c.commitEvery == 0)) // a file, too, takes nothing back
	}
	empties := c.tableAction == "TRUNCATE" || c.tableAction == "CLEAR" || c.kind == tFileOutput && !c.appends
	r.startLoad(w, due, empties)
	r.failsLate = r.failsLate || w.session.aborted && c.batches && c.dieOnError && !empties
	if !w.session.open || empties && w.session.aborted {
		r.wasRefused = true
		r.noteTrouble()
		return &stop{at: c}
	}
	if r.strikes(solver.Throws, c) {
		w.session.fail()
		return &stop{at: c}
	}
	if empties {
		w.session.execute(&change{store: &w.store, load: w.load})
	}
	if c.tableAction == "TRUNCATE" && r.database == "Mysql" {
		w.session.commit()
	}
	return nil
}

func (r *run) startLoad(w *writer, due int, empties bool) {
	if empties {
		w.load = &load{}
	} else if len(r.loops) > 0 {
		w.load.open++
		*r.loops[0] = append(*r.loops[0], w.load)
	}
	w.load.open++
	w.load.due += due
}

func (r *run) writeRow(c *component) *stop {
	w := r.writers[c]
	w.queued++
	w.received++
	if c.batches && w.queued < batchSize {
		return nil
	}
	if stopped := r.send(c); stopped != nil {
		return stopped
	}
	if c.batches {
		w.last = nil
	}
	if !c.onConnection && w.received == c.commitEvery {
		w.received = 0
		w.session.commit()
	}
	return nil
}

// send executes the queued rows. A bad one shows only now, and costs the whole batch.
func (r *run) send(c *component) *stop {
	w := r.writers[c]
	sent := &change{store: &w.store, load: w.load, rows: w.queued}
	w.queued = 0
	throws := c.dieOnError || c.kind == tFileOutput
	switch {
	case !w.session.usable():
		r.wasRefused = r.wasRefused || c.onConnection
		r.noteTrouble()
	case throws && r.strikes(solver.Throws, c), r.strikes(solver.SkipsRow, c), r.strikes(solver.SkipsWork, c):
		w.session.fail()
	default:
		r.hear(effectOfWriter(c))
		w.session.execute(sent)
		if !r.troubled {
			w.last = sent
		}
		return nil
	}
	if throws {
		return &stop{at: c}
	}
	return nil
}

func effectOfWriter(c *component) flow.Effects {
	if c.kind == tLogRow {
		return flow.Prints
	}
	return flow.Records
}

func (r *run) endWriter(c *component) *stop {
	w := r.writers[c]
	r.hasFullLastBatch = r.hasFullLastBatch || c.batches && w.queued == 0 && w.received > 0
	if w.queued > 0 {
		if stopped := r.send(c); stopped != nil {
			return stopped
		}
	}
	if !c.onConnection {
		w.session.commit()
	}
	w.load.open--
	return nil
}
