package flow

import "tlint/talend"

const (
	// orderCount is in how many orders the solver tries a fork's branches: every order of up to
	// three, and of more each pair both ways.
	orderCount = 6
	// maxNestedForks is how many orders a state has room for. Deeper branches keep the order of the file.
	maxNestedForks = 3
)

// forkBranch is one of a set of unordered branches.
type forkBranch struct {
	fork  *unordered
	outer *forkBranch
	depth int
}

// addUnordered adds branches that each run once, in no set order. It reports whether it added a fork.
func (b *builder) addUnordered(count int, addBranch func(i int)) (forked bool) {
	outer := b.scope
	forked = count > 1 && outer.forks < maxNestedForks && b.reachable()
	branches := &unordered{}
	if forked {
		b.scope.forks++
		b.noteFork(b.addEntry(fork), forkPosition{unordered: branches})
	}
	for i := range count {
		if count > 1 {
			b.scope.branch = &forkBranch{branches, outer.branch, outer.branch.level() + 1}
		}
		if !forked {
			addBranch(i)
			continue
		}
		b.open = b.open[:0] // the solver picks the branch that comes next
		branches.starts = append(branches.starts, b.addEntry(join))
		addBranch(i)
		b.noteFork(b.addEntry(nextBranch), forkPosition{branches, i})
	}
	b.scope = outer
	if forked {
		branches.leave = b.addEntry(leaveFork)
	}
	return forked
}

func (b *builder) noteFork(step *Step, position forkPosition) {
	if b.graph.forks == nil {
		b.graph.forks = map[*Step]forkPosition{}
	}
	b.graph.forks[step] = position
}

// addParallelBranches adds all the branches of a tParallelize, when it comes to the first.
func (b *builder) addParallelBranches(first *Edge) {
	parallel := first.From
	var links []*Edge
	for _, link := range parallel.inOrder {
		if link.Kind == talend.Parallelize {
			links = append(links, link)
		}
	}
	if links[0] != first {
		return
	}
	var failed []**Step
	wasInParallel := b.scope.inParallel
	b.scope.inParallel = true
	forked := b.addUnordered(len(links), func(i int) {
		links[i].fires = always
		caught := b.addChainFrom(links[i].To.Subjob)
		failed = append(failed, b.passOnFailure(parallel, caught)...)
	})
	b.scope.inParallel = wasInParallel
	if len(failed) == 0 {
		return
	}
	succeeded := b.takeOpen()
	b.open = append(b.open, failed...)
	if forked {
		b.addEntry(leaveFork)
	}
	b.addRaise(parallel)
	b.open = append(b.open, succeeded...)
}

// passOnFailure returns the edges by which a failed branch makes its tParallelize throw, and
// leaves open those by which the job goes on.
func (b *builder) passOnFailure(parallel *Node, caught []**Step) (throwing []**Step) {
	// Unless it waits for all branches, it looks at none that fails after the first has ended.
	waitsForAll := parallel.Params.Find("WAIT_FOR") == nil || parallel.Params.Value("WAIT_FOR") == "All"
	switch die := parallel.DieOnError(); {
	case die == talend.On && waitsForAll:
		return caught
	case die == talend.Off || len(caught) == 0:
		b.open = append(b.open, caught...)
		return nil
	}
	succeeded := b.takeOpen()
	b.open = append(b.open, caught...)
	choice := b.addEntry(branch)
	b.open = append(b.open, succeeded...)
	return []**Step{&choice.Else}
}

// orders returns how many orders of the branches are tried. An even order goes forward and an
// odd one backward; each pair of them starts one branch further on.
func (u *unordered) orders() uint8 {
	if len(u.starts) == 3 {
		return orderCount
	}
	return 2
}

func (u *unordered) first(order uint8) int {
	if order%2 == 1 {
		return len(u.starts) - 1 - int(order/2)
	}
	return int(order / 2)
}

// next returns the step that follows a branch in this order.
func (p forkPosition) next(order uint8) *Step {
	count := len(p.starts)
	following := (p.branch + 1) % count
	if order%2 == 1 {
		following = (p.branch + count - 1) % count
	}
	if following == p.first(order) {
		return p.leave
	}
	return p.starts[following]
}

func (f *forkBranch) level() int {
	if f == nil {
		return 0
	}
	return f.depth
}

// unorderedWith reports whether two places lie in different branches of one fork.
func (f *forkBranch) unorderedWith(other *forkBranch) bool {
	for f.level() > other.level() {
		f = f.outer
	}
	for other.level() > f.level() {
		other = other.outer
	}
	for f != other {
		if f.fork == other.fork {
			return true
		}
		f, other = f.outer, other.outer
	}
	return false
}
