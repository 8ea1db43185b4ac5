package report

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"sync/atomic"

	"tlint/internal/parallel"
)

// pieces are the parts of a file, which would be slow to join.
type pieces [][]byte

func (p pieces) length() (total int) {
	for _, piece := range p {
		total += len(piece)
	}
	return total
}

func (p pieces) writeTo(w io.Writer) error {
	for _, piece := range p {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// gzippedSize errs on the large side, since uploaders compress harder, and in one piece.
// It stops compressing once the size is down to enough.
func (p pieces) gzippedSize(enough int) int {
	const perPacker = 16
	parts := slices.Collect(slices.Chunk(p, perPacker))
	var size atomic.Int64
	size.Store(int64(p.length()))
	parallel.Each(len(parts), func(i int) {
		if size.Load() <= int64(enough) {
			return
		}
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a Buffer cannot fail
		_ = parts[i].writeTo(packer)
		_ = packer.Close()
		size.Add(int64(min(0, packed.Len()-parts[i].length())))
	})
	return int(size.Load())
}
