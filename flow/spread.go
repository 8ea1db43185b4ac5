package flow

import (
	"slices"

	"tlint/code"
	"tlint/talend"
)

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
			key := node.InlinedVariable(read.Variable)
			if j.failsOn == nil {
				j.failsOn = map[variable]bool{}
			}
			if read.Used && !j.failsOn[key] {
				j.failsOn[key], setters = true, append(append(setters, j.sets[key]...), j.fillers(key)...)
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

// fillers returns the components whose Java adds to a list or counter that is kept in globalMap.
func (j *Job) fillers(key variable) (nodes []*Node) {
	for _, reading := range j.readings[key.Name] {
		adds := func(method string) bool { return code.Mentions(reading.Script.Source, method) }
		if key.Scope == code.Global && reading.Script.Acts && slices.ContainsFunc([]string{"add", "addAll", "append", "incrementAndGet", "set"}, adds) {
			nodes = append(nodes, reading.Node)
		}
	}
	return nodes
}

// sure reports whether the link is taken whenever its source succeeds.
func (e *Edge) sure() bool {
	switch e.Kind {
	case talend.RunIf:
		return e.Guard.AlwaysTrue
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
