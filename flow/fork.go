package flow

import "tlint/talend"

// maxNestedForks is for how many forks at once the solver can try orders. Deeper branches keep the order of the file.
const maxNestedForks = 3

// forkBranch is one of a set of unordered branches.
type forkBranch struct {
	fork  *Unordered
	outer *forkBranch
	depth int
}

// addUnordered adds branches that each run once, in no set order. It reports whether it added a fork.
func (b *builder) addUnordered(count int, addBranch func(i int)) (forked bool) {
	outer := b.scope
	forked = count > 1 && outer.forks < maxNestedForks && b.reachable()
	branches := &Unordered{}
	if forked {
		b.scope.forks++
		b.noteFork(b.addEntry(Fork), ForkPosition{Unordered: branches})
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
		branches.Starts = append(branches.Starts, b.addEntry(Join))
		addBranch(i)
		b.noteFork(b.addEntry(NextBranch), ForkPosition{branches, i})
	}
	b.scope = outer
	if forked {
		branches.Leave = b.addEntry(LeaveFork)
	}
	return forked
}

func (b *builder) noteFork(step *Step, position ForkPosition) {
	if b.graph.Forks == nil {
		b.graph.Forks = map[*Step]ForkPosition{}
	}
	b.graph.Forks[step] = position
}

// addParallelBranches adds all the branches of a tParallelize, when it comes to the first.
func (b *builder) addParallelBranches(first *Edge) {
	parallel := first.From
	var links []*Edge
	for _, link := range parallel.Out {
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
		b.addEntry(LeaveFork)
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
	choice := b.addEntry(Branch)
	b.open = append(b.open, succeeded...)
	return []**Step{&choice.Else}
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
