package flow

import (
	"strings"

	"tlint/code"
	"tlint/talend"
)

// Effects are what a component, or all that follows it, does.
type Effects uint16

// The effects.
const (
	Records   Effects = 1 << iota // leaves a trace outside the console
	Alerts                        // tells a person
	Prints                        // to the console
	Fails                         // reaches a tDie, a throw or a non-zero exit, or sets what leads to one
	ExitsZero                     // ends the JVM with status 0
	Answers                       // hands rows or a fault to a caller
	Unseen                        // does something that tlint cannot see into
	Works                         // does anything more than print or wait
	Waits
	Warns // reaches a tWarn
	Dies  // reaches a tDie
	RunsJob
	Commits // by Java, or by declaration; a commit component belongs to its Connection
	Stores  // puts its rows in variables
)

// Has reports whether any of these effects is present.
func (e Effects) Has(any Effects) bool { return e&any != 0 }

var roleEffects = map[talend.Role]Effects{
	talend.RoleUnknown: Unseen, talend.RoleCommand: Unseen, talend.RoleDie: Fails | Dies, talend.RoleWarn: Warns,
	talend.RolePrint: Prints, talend.RoleDialog: Prints, talend.RoleSleep: Waits, talend.RoleResponse: Answers,
	talend.RoleRunJob: RunsJob, talend.RoleSetGlobal: Stores,
}

var idleRoles = map[talend.Role]bool{
	talend.RolePrint: true, talend.RoleSleep: true, talend.RoleCode: true, talend.RoleWarn: true, talend.RoleLoop: true,
	talend.RoleUtility: true, talend.RoleFixedRows: true, talend.RoleParallelize: true, talend.RoleDie: true, talend.RoleSetGlobal: true,
}

func traitEffects(traits talend.Traits) (effects Effects) {
	for _, pair := range [...]struct {
		trait  talend.Traits
		effect Effects
	}{
		{talend.Records, Records}, {talend.Alerts, Alerts | Records}, {talend.FailsJob, Fails},
		{talend.Commits, Commits}, {talend.ReturnsRows, Answers},
	} {
		if traits&pair.trait != 0 {
			effects |= pair.effect
		}
	}
	return effects
}

// ownEffects returns what a component may do, and what it is sure to.
func (n *Node) ownEffects() (may, must Effects) {
	must = roleEffects[n.Role] | traitEffects(n.Traits|n.declared)
	if !idleRoles[n.Role] {
		must |= Works
	}
	if n.Role == talend.RoleSQL && n.OnlySelects() {
		must &^= Records
	}
	if n.Role == talend.RoleDie && n.DieCodeIsZero() && n.ExitsJVM() {
		must |= ExitsZero
	}
	may = must
	for i := range n.Scripts {
		if script := &n.Scripts[i]; script.Use == Program {
			scriptMay, scriptMust := n.Job.programEffects(script)
			may, must = may|scriptMay, must|scriptMust
		}
	}
	return may, must
}

// routineEffects returns what the configuration says of these calls, or of their classes,
// and whether it describes them all.
func (j *Job) routineEffects(calls []string) (effects Effects, allDeclared bool) {
	allDeclared = len(calls) > 0
	for _, call := range calls {
		call, declared := strings.TrimPrefix(call, "routines."), false
		for _, name := range [...]string{call, call[:max(strings.LastIndexByte(call, '.'), 0)]} {
			traits, found := j.Model.Catalogue.Declaration(talend.Declared{Kind: talend.DeclaredRoutine, Name: name})
			effects, declared = effects|traitEffects(traits), declared || found
		}
		allDeclared = allDeclared && declared
	}
	return effects, allDeclared
}

func (j *Job) programEffects(script *Script) (may, must Effects) {
	may, declared := j.routineEffects(script.Calls)
	must, _ = j.routineEffects(script.SureCalls)
	for _, ending := range script.Endings {
		effect := Fails
		if ending.Kind == code.ExitZero {
			effect = ExitsZero
		}
		if may |= effect; !ending.Conditional && ending.Kind != code.ExitComputed {
			must |= effect
		}
	}
	for _, pair := range [...]struct {
		holds  bool
		effect Effects
	}{
		{script.Logs, Records}, {script.Prints, Prints}, {script.Sleeps, Waits}, {script.Commits, Commits}, {script.SetsStatus, Fails},
		{script.Acts, Works}, {script.Opaque && !declared, Unseen}, {len(script.Sets) > 0 || script.SetsComputedKey, Stores},
	} {
		if pair.holds {
			may |= pair.effect
		}
	}
	return may | must, must
}

// spreadEffects gives each component the effects of all that follows it.
func (j *Job) spreadEffects() {
	for _, node := range j.Nodes {
		node.Own, node.Must = node.ownEffects()
		node.May = node.Own
	}
	readers := j.memoryReaders()
	spreadMay := func(changed []*Node) {
		spread(changed, func(node *Node) *Effects { return &node.May }, func(node *Node, visit func(*Node)) {
			for _, edge := range node.In {
				if !edge.Kind.IsError() && edge.Kind != talend.Lookup && !neverFires(edge) {
					visit(edge.From)
				}
			}
			// Lookups and later merge branches run when their subjob does.
			if firstInput(node) == nil {
				if visit(node.Subjob.Start); node.Subjob.consumer != nil {
					visit(node.Subjob.consumer.Subjob.Start)
				}
			}
			for _, writer := range readers[node] {
				visit(writer)
			}
		})
	}
	spreadMay(j.Nodes)
	spreadMay(j.markFailureFlags())
	spread(j.Nodes, func(node *Node) *Effects { return &node.Must }, func(node *Node, visit func(*Node)) {
		for _, edge := range node.In {
			if node.Must != 0 && edge.sure() {
				visit(edge.From)
			}
		}
	})
}

// spread passes effects backward until nothing changes. Effects only grow, so rings end.
func spread(changed []*Node, effects func(*Node) *Effects, before func(*Node, func(*Node))) {
	pending := append(make([]*Node, 0, 2*len(changed)), changed...)
	var passed Effects
	visit := func(earlier *Node) {
		if held := effects(earlier); *held|passed != *held {
			*held, pending = *held|passed, append(pending, earlier)
		}
	}
	for len(pending) > 0 {
		node := pending[len(pending)-1]
		pending, passed = pending[:len(pending)-1], *effects(node)
		before(node, visit)
	}
}

// memoryReaders maps each tHashInput to the tHashOutputs whose rows it reads.
func (j *Job) memoryReaders() (readers map[*Node][]*Node) {
	var stores map[*Node][]*Node
	for writer := range j.Running(talend.RoleMemoryOutput) {
		store := writer
		if linked := writer.named(writer.Params.Value("LIST")); linked != nil && writer.Params.Ticked("LINK_WITH") {
			store = linked
		}
		if stores == nil {
			stores, readers = map[*Node][]*Node{}, map[*Node][]*Node{}
		}
		stores[store] = append(stores[store], writer)
	}
	for reader := range j.Running(talend.RoleMemoryInput) {
		if writers := stores[reader.named(reader.Params.Value("LIST"))]; writers != nil {
			readers[reader] = writers
		}
	}
	return readers
}

// named finds the component that one of this component's settings names.
func (n *Node) named(name string) *Node {
	for instance := n.Instance; instance != nil; instance = instance.Parent {
		if node := n.Job.byName[instance.prefix+name]; node != nil {
			return node
		}
	}
	return n.Job.byName[name]
}

// markFailureFlags finds the variables on which a later failure is conditional. Setting one
// is a way to fail the job, so the components that do are marked and returned.
func (j *Job) markFailureFlags() (setters []*Node) {
	flag := func(node *Node, script *Script) {
		for _, read := range script.Reads {
			key := node.inlined(read.Variable)
			if j.failsOn == nil {
				j.failsOn = map[variable]bool{}
			}
			if read.Used && !j.failsOn[key] {
				j.failsOn[key], setters = true, append(setters, j.sets[key]...)
			}
		}
	}
	for node := range j.Running() {
		for _, edge := range node.Out {
			if edge.Guard != nil && edge.To.May.Has(Fails) {
				flag(node, edge.Guard)
			}
		}
		for i := range node.Scripts {
			if script := &node.Scripts[i]; script.Use == Program && node.Own.Has(Fails) || script.Use == Condition && node.May.Has(Fails) {
				flag(node, script)
			}
		}
	}
	for _, setter := range setters {
		setter.May |= Fails
	}
	return setters
}

// sure reports whether the link is taken whenever its source succeeds.
func (e *Edge) sure() bool {
	switch e.Kind {
	case talend.RunIf:
		return code.IsTrue(e.Condition.Value)
	case talend.Row, talend.Merge:
		return e.From.surelyEmits(e, maxSureRowSteps)
	case talend.Iterate: // one turn for each row
		input := e.From.RowInput()
		return e.From.Role == talend.RoleTransform && input != nil && input.From.surelyEmits(input, maxSureRowSteps)
	}
	return e.Kind.IsTrigger() && !e.Kind.IsError()
}

// maxSureRowSteps bounds the search for a sure source of rows; further off, they count as unsure.
const maxSureRowSteps = 12

func (n *Node) surelyEmits(edge *Edge, steps int) bool {
	switch {
	case n.Role == talend.RoleFixedRows || n.Role.IsCatcher():
		return true
	case steps == 0 || edge.Connector == n.RejectConnector || n.Role == talend.RoleFilter:
		return false
	case n.Role == talend.RoleMap:
		for _, table := range n.MapTables {
			if table.InnerJoin || table.Filter != "" || table.Name == edge.Table && table.Reject != talend.NoReject {
				return false
			}
		}
	case n.Role == talend.RoleTransform && !n.PassThrough && edge.Connector != "FLOW":
		return false
	}
	input := n.RowInput()
	return input != nil && input.From.surelyEmits(input, steps-1)
}

// RowEffects returns what the component, and those that its rows reach, do themselves.
func (n *Node) RowEffects() (effects Effects) {
	for node := range n.Downstream() {
		effects |= node.Own
	}
	return effects
}
