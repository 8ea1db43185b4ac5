package flow

import (
	"slices"
	"strings"

	"tlint/code"
	"tlint/talend"
)

// StoredReject is a flow of faulty rows, and the component that writes them away.
type StoredReject struct {
	Reject
	Store *Node
}

// RejectsWithoutThreshold returns, for each component of the normal path, one flow of stored
// rejects that cannot fail the job: not by itself, by its count, or by a step that reads it back.
func (j *Job) RejectsWithoutThreshold() (found []StoredReject) {
	counted := map[*Node]bool{}
	for key := range j.failsOn {
		if key.Scope == code.Global && strings.Contains(key.Name, "_NB_") {
			counted[j.byName[keyOwner(key.Name)]] = true
		}
	}
	readers := slices.DeleteFunc(slices.Collect(j.Running(talend.RoleFileTest, talend.RoleFileInput, talend.RoleDBInput, talend.RoleSQL)),
		func(reader *Node) bool { return !reader.May.Has(Fails) })
	limited := func(reject Reject, store *Node) bool {
		return reject.Link.To.May.Has(Fails|Unseen) ||
			slices.ContainsFunc(slices.Collect(reject.Link.To.Downstream()), func(node *Node) bool { return counted[node] }) ||
			slices.ContainsFunc(readers, func(reader *Node) bool {
				return store.Precedes(reader) && (reader.Role == talend.RoleFileTest || reader.sharesResource(store))
			})
	}
	for node := range j.Running() {
		if node.InHandler() || counted[node] {
			continue
		}
		for _, reject := range node.Rejects() {
			if store := reject.store(); store != nil && !limited(reject, store) {
				found = append(found, StoredReject{reject, store})
				break
			}
		}
	}
	return found
}

// store returns the first component that writes these rejects away, if they are faulty rows.
// What a join or a filter leaves over is as often the new rows of an upsert, and so is a
// reject that goes back to the table that refused it.
func (r Reject) store() *Node {
	if r.Link == nil || r.Link.Kind == talend.Lookup || r.Table != nil && r.Table.Reject != talend.ErrorReject && !namesFault(r.Table.Name) {
		return nil
	}
	for node := range r.Link.To.MainFlow() {
		if node.Role.WritesRows() && !node.sharesResource(r.Node) {
			return node
		}
	}
	return nil
}

func namesFault(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "rej") || strings.Contains(name, "err") || strings.Contains(name, "invalid")
}

func (n *Node) sharesResource(other *Node) bool {
	theirs := other.Accesses()
	return slices.ContainsFunc(n.Accesses(), func(ours Access) bool {
		return slices.ContainsFunc(theirs, func(access Access) bool { return access.Resource == ours.Resource })
	})
}
