package solver_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator draws a small random design.
type generator struct {
	*design
	random *rand.Rand
	// room is how many more optional subjobs the current chain may have.
	room      int
	inHandler bool
	// handlers are the finished error branches, which a later error link may share.
	handlers    []*component
	hasDoneFlag bool
	parallels   int
}

// The limits keep a design small enough to read when it fails.
const (
	maxParallels = 2
	// Past this many components, a design gets no optional subjob.
	usualSize = 16
)

func generate(random *rand.Rand) *design {
	g := generator{design: &design{database: oneOf(random, "Mysql", "Postgresql")}, random: random}
	if g.percent(75) {
		g.connection = g.add(tConnection)
		g.connection.autoCommit = g.percent(20)
	}
	g.addStarts()
	if g.percent(50) {
		g.addPostjob()
	}
	if g.percent(30) {
		g.addCatcher()
	}
	return g.design
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (g *generator) percent(chance int) bool { return g.random.IntN(100) < chance }

func (g *generator) add(kind componentKind) *component {
	name := fmt.Sprintf("%s_%d", strings.Replace(string(kind), "DB", g.database, 1), len(g.components)+1)
	c := &component{name: name, kind: kind, inHandler: g.inHandler}
	c.start = c
	g.components = append(g.components, c)
	return c
}

func (c *component) link(kind linkKind, to *component) {
	c.links = append(c.links, link{kind: kind, to: to})
}

func (c *component) linkIf(when condition, to *component) {
	c.links = append(c.links, link{runIf, to, when})
}

// addStarts adds tPrejob and the roots. One of them opens the connection.
func (g *generator) addStarts() {
	for range oneOf(g.random, 1, 1, 1, 2, 2, 3) {
		g.roots = append(g.roots, g.chain(4))
	}
	switch {
	case g.connection != nil && g.percent(25):
		g.connection.link(onSubjobOk, g.roots[0])
		g.roots[0] = g.connection
	case g.connection != nil:
		g.prejob = g.add(tPrejob)
		g.prejob.link(onComponentOk, g.connection)
	case g.percent(50):
		g.prejob = g.add(tPrejob)
		g.prejob.link(onComponentOk, g.chain(1))
	}
	if g.connection != nil && g.percent(15) {
		g.connection.link(onSubjobError, g.handler())
	}
}

func (g *generator) addPostjob() {
	g.postjob = g.add(tPostjob)
	if g.percent(40) {
		g.postjob.linkIf(ifFailed, g.die())
	}
	if g.hasDoneFlag {
		g.postjob.linkIf(ifNotDone, g.die())
	}
	if g.connection != nil && g.percent(50) {
		g.postjob.link(onComponentOk, g.transactionEnd())
	}
	if g.percent(50) {
		g.postjob.link(onComponentOk, g.chain(1))
	}
}

// addCatcher keeps a tDie away from a catcher that hears it, as the exit is then unreliable.
func (g *generator) addCatcher() {
	first := len(g.components)
	g.inHandler = true
	g.catcher = g.add(tLogCatcher)
	g.catcher.hearsDeaths = g.percent(60)
	g.catcher.hearsWarnings = g.percent(50)
	log := g.add(oneOf(g.random, tLogRow, tFileOutput))
	log.start = g.catcher
	g.catcher.link(row, log)
	if g.percent(40) {
		log.link(onComponentOk, g.add(tSendMail))
	}
	if !g.catcher.hearsDeaths && g.percent(50) {
		log.link(onComponentOk, g.die())
	}
	for _, c := range g.components[first:] {
		c.inCatcher = true
	}
}

func (g *generator) chain(room int) *component {
	outer := g.room
	g.room = room
	start := g.subjob()
	g.room = outer
	return start
}

func (g *generator) handler() *component {
	if len(g.handlers) > 0 && g.percent(20) {
		return oneOf(g.random, g.handlers...)
	}
	outer := g.inHandler
	g.inHandler = true
	start := g.subjob()
	g.inHandler = outer
	g.handlers = append(g.handlers, start)
	return start
}

// wants reports whether to add one more subjob.
func (g *generator) wants(chance int) bool {
	if g.room == 0 || len(g.components) > usualSize || !g.percent(chance) {
		return false
	}
	g.room--
	return true
}

func (g *generator) subjob() *component {
	first := len(g.components)
	start := g.flow()
	members := g.components[first:]
	for _, c := range members {
		c.start = start
	}
	if start.kind == tParallelize {
		g.addBranches(start)
	}
	if g.wants(30) {
		start.link(onSubjobError, g.handler())
	}
	for _, c := range members {
		g.addComponentTriggers(c)
	}
	for _, chance := range []int{60, 20} {
		if g.wants(chance) {
			start.link(onSubjobOk, g.subjob())
		}
	}
	return start
}

func (g *generator) addBranches(parallel *component) {
	for range oneOf(g.random, 2, 2, 3) {
		parallel.link(parallelize, g.chain(g.room/2))
	}
	if g.percent(50) {
		parallel.link(synchronize, g.chain(0))
	}
}

func (g *generator) addComponentTriggers(c *component) {
	if g.wants(10) {
		c.link(onComponentError, g.handler())
	}
	for g.wants(25) {
		if g.percent(50) {
			c.link(onComponentOk, g.subjob())
			continue
		}
		when := oneOf(g.random, ifContext, ifContext, ifContext, ifFailed, ifTrue, ifFalse)
		if g.percent(20) {
			c.linkIf(when, g.die())
		} else {
			c.linkIf(when, g.subjob())
		}
	}
}

// flow adds the components of one subjob, and returns the first.
func (g *generator) flow() *component {
	switch {
	case g.inHandler && g.percent(70):
		return g.reaction()
	case g.connection != nil && g.percent(22):
		return g.transactionEnd()
	case g.parallels < maxParallels && g.wants(8):
		g.parallels++
		parallel := g.add(tParallelize)
		parallel.dieOnError = g.percent(50)
		return parallel
	case g.percent(12):
		loop := g.add(tLoop)
		loop.link(iterate, g.work())
		return loop
	case g.percent(15):
		return g.reaction()
	}
	return g.work()
}

func (g *generator) reaction() *component {
	return oneOf(g.random, g.die, g.java, g.java, g.mail, func() *component { return g.add(tWarn) })()
}

func (g *generator) mail() *component {
	mail := g.add(tSendMail)
	mail.dieOnError = true
	return mail
}

func (g *generator) die() *component {
	die := g.add(tDie)
	die.exitCode = oneOf(g.random, 4, 4, 7, 0, 256)
	die.exitsJVM = g.percent(25)
	return die
}

func (g *generator) java() *component {
	java := g.add(tJava)
	switch {
	case g.inHandler && g.percent(50):
		java.setsFlag = "failed"
	case !g.inHandler && !g.hasDoneFlag && g.percent(50):
		java.setsFlag = "done"
		g.hasDoneFlag = true
	case g.percent(70):
		java.throws = g.percent(50)
		java.exitsJVM = !java.throws
		java.exitCode = oneOf(g.random, 0, 3)
		java.maybe = g.percent(50)
	}
	return java
}

func (g *generator) transactionEnd() *component {
	kind := oneOf(g.random, tCommit, tCommit, tCommit, tRollback, tClose)
	if g.connection.autoCommit && g.percent(90) {
		kind = tClose // the others would only throw
	}
	end := g.add(kind)
	end.onConnection = true
	end.closes = g.percent(30)
	return end
}

func (g *generator) work() *component {
	if g.percent(30) {
		return g.databaseWriter(tRow)
	}
	reader := g.add(tFileInput)
	reader.dieOnError = g.percent(50)
	for range oneOf(g.random, 1, 1, 1, 2) {
		reader.link(row, g.writer())
	}
	return reader
}

func (g *generator) writer() *component {
	if g.percent(25) {
		file := g.add(tFileOutput)
		file.appends = g.percent(30)
		return file
	}
	output := g.databaseWriter(tOutput)
	output.batches = g.percent(50)
	output.tableAction = oneOf(g.random, "NONE", "NONE", "TRUNCATE", "CLEAR")
	return output
}

func (g *generator) databaseWriter(kind componentKind) *component {
	writer := g.add(kind)
	writer.dieOnError = g.percent(55)
	writer.onConnection = g.connection != nil && g.percent(75)
	writer.commitEvery = oneOf(g.random, 10_000, 10_000, batchSize, 0)
	return writer
}
