package parser

import (
	"strings"
	"unique"
)

// slab makes many small strings from few allocations.
type slab struct {
	chunk strings.Builder
}

const (
	slabChunkSize = 64 << 10
	longestInSlab = 512
)

func (s *slab) keep(text []byte) string {
	if len(text) > longestInSlab {
		return unique.Make(string(text)).Value() // long code is often a copy
	}
	if s.chunk.Cap()-s.chunk.Len() < len(text) {
		s.chunk.Reset()
		s.chunk.Grow(slabChunkSize)
	}
	start := s.chunk.Len()
	s.chunk.Write(text)
	return s.chunk.String()[start:]
}

// arena makes many small slices from few allocations.
type arena[E any] struct {
	free []E
}

// keep copies a reused buffer for the model. The copy is nil when empty.
func (s *arena[E]) keep(buffer []E) []E {
	const chunkLength = 512
	if len(buffer) == 0 || len(buffer) > chunkLength/8 {
		return append([]E(nil), buffer...)
	}
	if len(s.free) < len(buffer) {
		s.free = make([]E, chunkLength)
	}
	kept := s.free[:len(buffer):len(buffer)]
	s.free = s.free[copy(kept, buffer):]
	return kept
}

func (s *arena[E]) keepOne(value E) *E { return &s.keep([]E{value})[0] }
