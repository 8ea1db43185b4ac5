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
	interval, err := strconv.Atoi(strings.TrimSpace(n.Params.Value("COMMIT_EVERY", "commitEvery")))
	if err != nil {
		return studioDefault
	}
	return interval
}

// CommitsInChunks reports whether a component on a connection of its own is known to commit as its rows come.
// The newer Snowflake and JDBC outputs have no such interval.
func (n *Node) CommitsInChunks() bool {
	hasInterval := n.Generation == talend.Classic || n.Params.Find("commitEvery") != nil
	return hasInterval && n.Connection == nil && n.RowInput() != nil
}

// DefinesTable reports whether an output's action on its table is DDL. Clear is a plain DELETE.
func (n *Node) DefinesTable() bool {
	action := n.Params.Value("TABLE_ACTION")
	return action == "CREATE" || strings.HasPrefix(action, "TRUNCATE") || strings.HasPrefix(action, "DROP")
}

// BatchSize returns how many rows a batch holds, or 0 if its setting is no plain number.
func (n *Node) BatchSize() int {
	if strings.Contains(strings.ToUpper(n.BatchBox()), "EXTEND") {
		return n.number(100, "NB_ROWS_PER_INSERT")
	}
	return n.number(10_000, "BATCH_SIZE", "batchSize")
}

// number returns the value of the first of these settings that is present, or else Studio's default.
func (n *Node) number(byDefault int, settings ...string) int {
	text := n.Params.Value(settings...)
	if text == "" {
		return byDefault
	}
	value, _ := strconv.Atoi(strings.Trim(text, `" `))
	return value
}

// ReturnsToSavepoint reports whether an output undoes just the row that fails. Its box acts only
// with batching and Die on error both off.
func (n *Node) ReturnsToSavepoint() bool {
	return n.Params.Ticked("SAVE_POINT") && n.BatchBox() == "" && n.DieOnError() == talend.Off
}

// ErrorAbortsTransaction reports whether one error that the component lets pass dooms other rows,
// because its database then refuses the rest of the transaction.
func (n *Node) ErrorAbortsTransaction() bool {
	if n.ReturnsToSavepoint() {
		return false
	}
	if n.Connection != nil {
		return n.Connection.AbortsOnError()
	}
	commitsEachRow := n.CommitInterval() <= 1
	return n.Is(talend.AbortsOnError) && !commitsEachRow && n.Component.Connection() == nil
}
