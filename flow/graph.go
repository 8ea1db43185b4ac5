package flow

import (
	"slices"
	"sync"

	"tlint/code"
	"tlint/talend"
)

const (
	// maxSteps bounds the graph.
	maxSteps = 1_000_000
	// maxCopies is how often one chain repeats a subjob that several triggers start. Further
	// triggers share the last copy, which keeps a run of joining branches from doubling at each.
	maxCopies = 3

	stepsPerAllocation = 1024
)

// builder links a job's steps in the order in which they run.
type builder struct {
	job   *Job
	graph *Graph
	// open are the edges that will lead to the next step. With none, nothing can reach it.
	open  []**Step
	scope scope

	hasAssertCatcher bool

	spare  []Step // allocated together, as a job has many
	copies map[copyKey]*sharedCopy
	chains int
	builderBuffers
}

// builderBuffers are kept from one job to the next.
type builderBuffers struct {
	steps    []*Step
	throwers []*Step // of the open chains, the innermost last
	sequence sequence
}

var builders = sync.Pool{New: func() any { return &builder{} }}

// scope is what surrounds the steps being added.
type scope struct {
	chain                 int // counts the chains, to tell them apart
	branch                *forkBranch
	forks                 int
	handling, conditional bool
	inCatcher, inParallel bool
}

type copyKey struct {
	subjob *Subjob
	chain  int
}

// sharedCopy counts a subjob's copies in one chain, and holds the ends of the last.
type sharedCopy struct {
	count       int
	entry, exit *Step
	neverEnds   bool
}

// buildGraph lays out a run: tPrejob, the roots in any order, then tPostjob.
func (j *Job) buildGraph() {
	b := builders.Get().(*builder)
	defer builders.Put(b)
	j.Graph = &Graph{}
	*b = builder{job: j, graph: j.Graph, builderBuffers: b.builderBuffers, spare: b.spare}
	b.steps = b.steps[:0]
	b.hasAssertCatcher = slices.ContainsFunc(j.Catchers, (*Catcher).IsAssertCatcher)
	j.Graph.Entry = b.addEntry(Join)
	for _, prejob := range j.Prejobs {
		b.addRoot(prejob)
	}
	b.addCatchers(Statistics)
	b.addUnordered(len(j.Roots), func(i int) { b.addRoot(j.Roots[i]) })
	for _, postjob := range j.Postjobs {
		b.addRoot(postjob)
	}
	b.addCatchers(Statistics | RowCounts | Assertion)
	j.Graph.Exit = b.addEntry(Finish)
	b.addIdleCatchers()
	j.Graph.Size = len(b.steps)
	if j.Graph.Size > maxSteps {
		j.passLimit(maxSteps, "steps, counting a catcher's for each tWarn and tDie")
	}
}

// reachable reports whether a step that is added now can run.
func (b *builder) reachable() bool { return len(b.open) > 0 && len(b.steps) <= maxSteps }

// add appends a step, and leads the open edges to it.
func (b *builder) add(kind StepKind, node *Node) *Step {
	if len(b.spare) == 0 {
		b.spare = make([]Step, stepsPerAllocation)
	}
	step := &b.spare[0]
	b.spare = b.spare[1:]
	*step = Step{
		Kind: kind, Node: node, Index: int32(len(b.steps)),
		Handling: b.scope.handling, Conditional: b.scope.conditional,
	}
	b.steps = append(b.steps, step)
	b.leadTo(step)
	b.open = append(b.open, &step.Ok)
	return step
}

// addEntry appends a step that concerns no one component.
func (b *builder) addEntry(kind StepKind) *Step { return b.add(kind, nil) }

func (b *builder) leadTo(step *Step) {
	for _, edge := range b.open {
		*edge = step
	}
	b.open = b.open[:0]
}

// takeOpen sets the open edges aside, to be joined later.
func (b *builder) takeOpen() []**Step {
	taken := slices.Clone(b.open)
	b.open = b.open[:0]
	return taken
}

func (b *builder) addRoot(start *Node) {
	if b.reachable() {
		b.addEntry(StartRoot)
		b.addCaught(start.Subjob)
	}
}

// addCall runs a subjob, and comes back.
func (b *builder) addCall(subjob *Subjob) {
	if subjob.entries == 1 {
		b.addSubjob(subjob)
		return
	}
	shared := b.copyOf(subjob)
	shared.count++
	switch {
	case shared.count < maxCopies:
		b.addSubjob(subjob)
	case shared.count == maxCopies:
		shared.entry = b.addEntry(Join)
		shared.exit = &Step{} // a ring of triggers comes back here before the subjob has ended
		b.addSubjob(subjob)
		shared.neverEnds = !b.reachable()
		if !shared.neverEnds {
			returns := shared.exit.Else
			shared.exit = b.addEntry(Join)
			shared.exit.Else = returns
		}
	case shared.neverEnds:
		b.leadTo(shared.entry)
	default:
		b.leadTo(shared.entry)
		back := b.addEntry(Join)
		back.Else = shared.exit.Else
		shared.exit.Else = back
	}
}

func (b *builder) copyOf(subjob *Subjob) *sharedCopy {
	key := copyKey{subjob, b.scope.chain}
	if b.copies == nil {
		b.copies = map[copyKey]*sharedCopy{}
	}
	if b.copies[key] == nil {
		b.copies[key] = &sharedCopy{}
	}
	return b.copies[key]
}

func (b *builder) addSubjob(subjob *Subjob) {
	for _, lookup := range subjob.lookups {
		if b.reachable() {
			b.addCall(lookup)
		}
	}
	if !b.reachable() {
		return
	}
	subjob.notePlace(len(b.steps), b.scope)
	// The sequences of the subjobs that this one starts are stacked above its own.
	first := len(b.sequence.steps)
	b.sequence.addSubjob(subjob)
	b.addInstructions(first, len(b.sequence.steps), true)
	b.sequence.steps = b.sequence.steps[:first]
}

// addInstructions links instructions until one closes the branch or loop that they stand in,
// and returns its index. If sure is set, their rows are sure to come.
func (b *builder) addInstructions(at, end int, sure bool) int {
	for ; at < end; at++ {
		switch next := b.sequence.steps[at]; next.kind {
		case Join, Repeat:
			return at
		case Branch:
			b.addOptional(func() { at = b.addInstructions(at+1, end, false) })
		case loop:
			at = b.addLoop(at+1, end, sure)
		case Run:
			b.addTrigger(next.link)
		default:
			b.addPart(next.kind, next.node, sure)
		}
	}
	return at
}

// addOptional adds steps that a run may skip.
func (b *builder) addOptional(addSteps func()) {
	if !b.reachable() {
		addSteps()
		return
	}
	choice := b.addEntry(Branch)
	wasConditional := b.scope.conditional
	b.scope.conditional = true
	addSteps()
	b.scope.conditional = wasConditional
	b.open = append(b.open, &choice.Else)
}

func (b *builder) addLoop(at, end int, sure bool) int {
	first := len(b.steps)
	at = b.addInstructions(at, end, sure)
	if b.reachable() {
		b.addEntry(Repeat).Else = b.steps[first]
	}
	return at
}

// addPart adds a component's begin, rows or end step.
func (b *builder) addPart(kind StepKind, node *Node, sure bool) {
	if !b.reachable() || kind != Rows && node.worksOnlyOnRows() {
		return
	}
	if kind == Rows {
		node.noteRowsArrive(sure)
	}
	if kind == Rows && node.Is(talend.DispatchesAnyway) && node.DieOnError() == talend.Off {
		// Its error is dispatched on the spot, and the flow goes on.
		b.open = append(b.addChain(func() { b.addThrower(kind, node) }), b.open...)
		return
	}
	b.addThrower(kind, node)
	switch {
	case kind != node.WorkStep():
	case node.Role == talend.RoleWarn:
		b.addCatchers(Warning)
	case node.Role == talend.RoleDie:
		b.addDeath(node)
	case slices.ContainsFunc(node.Scripts, surelyEnds):
		b.open = b.open[:0]
	}
}

// noteRowsArrive marks the links that bring a component its rows.
func (n *Node) noteRowsArrive(sure bool) {
	for _, link := range n.In {
		switch {
		case link.Kind.IsTrigger():
		case sure && joinsSubjob(link):
			link.fires = always
		default:
			link.fires = max(link.fires, sometimes)
		}
	}
}

func surelyEnds(script Script) bool {
	return slices.ContainsFunc(script.Endings, func(ending code.Ending) bool { return !ending.Conditional })
}

func (b *builder) addTrigger(link *Edge) {
	switch {
	case !b.reachable():
	case link.Kind == talend.Parallelize:
		b.addParallelBranches(link)
	case link.Guard == nil || link.Guard.AlwaysTrue:
		b.addRun(link, always)
	case !link.Guard.AlwaysFalse:
		b.addOptional(func() { b.addRun(link, sometimes) })
	}
}

func (b *builder) addRun(link *Edge, fires certainty) {
	link.fires = fires
	b.addCall(link.To.Subjob)
}
