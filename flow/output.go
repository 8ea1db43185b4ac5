package flow

import (
	"slices"
	"strconv"
	"strings"

	"tlint/talend"
)

// BatchBox returns the name of the ticked checkbox that makes an output send its rows in batches, or "".
func (n *Node) BatchBox() string {
	if strings.Contains(n.Params.Value("DATA_ACTION"), "_OR_") {
		return "" // an upsert is never batched
	}
	if at := slices.IndexFunc(n.BatchParams, n.Params.Ticked); at >= 0 {
		return n.BatchParams[at]
	}
	return ""
}

// Batches reports whether an output holds rows back, and sends the last of them in its end step.
// A classic one stops batching when its reject link is drawn.
func (n *Node) Batches() bool {
	return n.BatchBox() != "" && (n.RejectLink() == nil || n.Generation != talend.Classic)
}

// CommitInterval returns after how many rows a component commits a connection of its own.
// At 0 it works under Auto Commit.
func (n *Node) CommitInterval() int {
	const studioDefault = 10_000
	interval, err := strconv.Atoi(strings.TrimSpace(n.Params.Value("COMMIT_EVERY")))
	if err != nil {
		return studioDefault
	}
	return interval
}

// DefinesTable reports whether an output's action on its table is DDL. Clear is a plain DELETE.
func (n *Node) DefinesTable() bool {
	action := n.Params.Value("TABLE_ACTION")
	return action == "CREATE" || strings.HasPrefix(action, "TRUNCATE") || strings.HasPrefix(action, "DROP")
}
