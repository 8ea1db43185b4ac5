package flow

import "sync"

// memo computes one value for each key, on first use. It is safe for concurrent use.
type memo[K comparable, V any] struct {
	entries sync.Map
}

type memoEntry[V any] struct {
	once  sync.Once
	value V
}

func (m *memo[K, V]) get(key K, compute func(K) V) *V {
	found, known := m.entries.Load(key)
	if !known {
		found, _ = m.entries.LoadOrStore(key, new(memoEntry[V]))
	}
	entry := found.(*memoEntry[V])
	entry.once.Do(func() { entry.value = compute(key) })
	return &entry.value
}
