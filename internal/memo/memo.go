// Package memo remembers answers that many goroutines ask for.
package memo

import "sync"

// Map computes one value for each key, on first use. It is safe for concurrent use.
type Map[K comparable, V any] struct {
	entries sync.Map
}

type entry[K, V any] struct {
	key   K // written before once is read, as a fresh page that is read first faults twice
	once  sync.Once
	value V
}

// Get returns the value for a key, which compute makes if nobody has asked for it yet.
func (m *Map[K, V]) Get(key K, compute func(K) V) *V {
	found, known := m.entries.Load(key)
	if !known {
		found, _ = m.entries.LoadOrStore(key, &entry[K, V]{key: key})
	}
	held := found.(*entry[K, V])
	held.once.Do(func() { held.value = compute(held.key) })
	return &held.value
}

// Reachability remembers from which keys a search has succeeded, so that asking it of every job
// of a call graph takes one pass. It is safe for concurrent use, and cycles end.
type Reachability[K comparable] struct {
	known sync.Map
}

// From reports whether step succeeds for start. A step may succeed by itself, or because next does for another key.
func (r *Reachability[K]) From(start K, step func(key K, next func(K) bool) bool) bool {
	// Once a cycle has been met, a dead end is only certain if the whole search fails.
	entered, metCycle := map[K]bool{}, false
	var visit func(K) bool
	visit = func(key K) bool {
		if found, known := r.known.Load(key); known {
			return found.(bool)
		}
		if entered[key] {
			metCycle = true
			return false
		}
		entered[key] = true
		found := step(key, visit)
		if found || !metCycle {
			r.known.Store(key, found)
		}
		return found
	}
	found := visit(start)
	if !found && metCycle {
		for key := range entered {
			r.known.Store(key, false)
		}
	}
	return found
}
