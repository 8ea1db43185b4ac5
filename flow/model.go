// Package flow models how a job runs and fails, as Talend's generated code does: joblets
// inlined, subjobs, error dispatch, transactions, and the calls between jobs. Rules query
// it and never walk a design themselves. docs/how-jobs-fail.md states the facts behind it.
package flow

import (
	"sync"

	"tlint/estate"
	"tlint/talend"
)

// Model holds each job's flow, built once on first use. It is safe for concurrent use.
type Model struct {
	Estate    *estate.Estate
	Catalogue *talend.Catalogue

	mutex    sync.Mutex
	jobs     map[*estate.Item]func() *Job
	detailed map[*estate.Item]func() *talend.Design
	calls    callGraph
}

// New returns the model of an estate.
func New(e *estate.Estate, catalogue *talend.Catalogue) *Model {
	return &Model{Estate: e, Catalogue: catalogue, jobs: map[*estate.Item]func() *Job{}, detailed: map[*estate.Item]func() *talend.Design{}}
}

// Job returns the flow of a job, or of a joblet by itself with its ports left open.
// It is nil if the item has no readable design.
func (m *Model) Job(item *estate.Item) *Job {
	m.mutex.Lock()
	job := m.jobs[item]
	if job == nil {
		job = sync.OnceValue(func() *Job { return m.build(item) })
		m.jobs[item] = job
	}
	m.mutex.Unlock()
	return job()
}

// fullDesign returns a design with its schemas, which so few questions need that it is read again for them.
func (m *Model) fullDesign(item *estate.Item) *talend.Design {
	m.mutex.Lock()
	if m.detailed[item] == nil {
		m.detailed[item] = sync.OnceValue(item.FullDesign)
	}
	design := m.detailed[item]
	m.mutex.Unlock()
	return design()
}

// build looks at no other job, so that rings of calls cannot make it wait on itself.
func (m *Model) build(item *estate.Item) *Job {
	design := item.Design()
	if design == nil {
		return nil
	}
	job := &Job{Model: m, Item: item, Design: design, byName: make(map[string]*Node, len(design.Components))}
	job.inline()
	job.formSubjobs()
	reached := job.markWhatRuns()
	job.rankSubjobs()
	job.service = job.Holds(talend.RoleListener)
	job.readScripts()
	inheritConditions(reached)
	job.findCalls()
	job.findConnections()
	job.spreadEffects()
	job.findCatchers()
	return job
}
