package fix

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"tlint/parser"
)

// writeBinaryDiff writes Git's binary form of a change. Its delta names the parts of the file that
// stay by their offsets, so it shows none of them.
func writeBinaryDiff(patch *bytes.Buffer, source []byte, splices []parser.Splice, usesSHA256 bool) {
	edited := parser.Apply(source, splices)
	fmt.Fprintf(patch, "index %x..%x\nGIT binary patch\n", blobID(source, usesSHA256), blobID(edited, usesSHA256))
	writeDelta(patch, delta(len(source), len(edited), splices))
	writeDelta(patch, delta(len(edited), len(source), undoing(source, splices)))
}

func blobID(content []byte, usesSHA256 bool) []byte {
	hash := sha1.New()
	if usesSHA256 {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hash.Sum(nil)
}

// undoing returns the splices that take the edited file back to source.
func undoing(source []byte, splices []parser.Splice) (undo []parser.Splice) {
	grown := 0
	for _, splice := range splices {
		start := splice.Start + grown
		undo = append(undo, parser.Splice{Start: start, End: start + len(splice.Bytes), Bytes: source[splice.Start:splice.End]})
		grown += len(splice.Bytes) - (splice.End - splice.Start)
	}
	return undo
}

// The parts of a delta, as gitformat-pack(5) describes them.
const (
	copyWithAllFields = 0xff // a 4-byte offset and a 3-byte size follow
	maxCopy           = 1<<24 - 1
	maxInsert         = 127
)

func delta(sizeBefore, sizeAfter int, splices []parser.Splice) []byte {
	instructions := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(sizeBefore)), uint64(sizeAfter))
	keep := func(start, end int) {
		for ; start < end; start += maxCopy {
			size := min(end-start, maxCopy)
			instructions = binary.LittleEndian.AppendUint32(append(instructions, copyWithAllFields), uint32(start))
			instructions = append(instructions, byte(size), byte(size>>8), byte(size>>16))
		}
	}
	done := 0
	for _, splice := range splices {
		keep(done, splice.Start)
		for inserted := range slices.Chunk(splice.Bytes, maxInsert) {
			instructions = append(append(instructions, byte(len(inserted))), inserted...)
		}
		done = splice.End
	}
	keep(done, sizeBefore)
	return instructions
}

// A compressor takes a megabyte, whatever it is given.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

func writeDelta(patch *bytes.Buffer, instructions []byte) {
	var compressed bytes.Buffer
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&compressed)
	_, _ = compressor.Write(instructions) // a buffer takes everything
	_ = compressor.Close()
	fmt.Fprintf(patch, "delta %d\n", len(instructions))
	const lengthMarks = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	for line := range slices.Chunk(compressed.Bytes(), len(lengthMarks)) {
		fmt.Fprintf(patch, "%c%s\n", lengthMarks[len(line)-1], base85(line))
	}
	patch.WriteByte('\n')
}

// base85 is Git's own, which has another alphabet than encoding/ascii85 and no short groups.
func base85(data []byte) (encoded []byte) {
	const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	for group := range slices.Chunk(data, 4) {
		var padded [4]byte
		copy(padded[:], group)
		number := binary.BigEndian.Uint32(padded[:])
		for weight := uint32(85 * 85 * 85 * 85); weight > 0; weight /= 85 {
			encoded = append(encoded, digits[number/weight%85])
		}
	}
	return encoded
}
