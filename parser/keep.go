package parser

import (
	"strings"
	"unique"
)

// slab makes many small strings from few allocations.
type slab struct {
	chunk strings.Builder
}

const slabChunkSize = 64 << 10

func (s *slab) keep(text []byte) string {
	if len(text) > longestRemembered/2 {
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

// copyOf copies a reused buffer for the model. It is nil when empty, whatever the buffer held before.
func copyOf[S ~[]E, E any](buffer S) S { return append(S(nil), buffer...) }
