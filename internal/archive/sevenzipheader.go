package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"

	"github.com/ulikunitz/xz/lzma"
)

// The ids of a 7z header's parts.
const (
	idHeader, idStreams, idFiles, idPackInfo, idUnpackInfo, idSubStreams = 1, 4, 5, 6, 7, 8
	idSizes, idDigests, idFolders, idUnpackSizes, idCounts, idEncoded    = 9, 10, 11, 12, 13, 23
)

const (
	sevenZipStart     = 32
	maxSevenZipHeader = 64 << 20
)

var errBadHeader = errors.New("its list of files is unreadable")

// checkSevenZipHeader walks over the counts that the sevenzip package allocates
// by, unchecked: one wrong byte there would use up all memory.
func (r *reader) checkSevenZipHeader(content *io.SectionReader) error {
	le, start := binary.LittleEndian, make([]byte, sevenZipStart)
	if _, err := content.ReadAt(start, 0); err != nil || crc32.ChecksumIEEE(start[12:]) != le.Uint32(start[8:]) {
		return errBadHeader
	}
	at := func(offset, size uint64) io.Reader {
		return io.NewSectionReader(content, sevenZipStart+int64(min(offset, uint64(content.Size()))), int64(min(size, maxSevenZipHeader)))
	}
	plain, err := io.ReadAll(at(le.Uint64(start[12:]), le.Uint64(start[20:])))
	if err != nil || crc32.ChecksumIEEE(plain) != le.Uint32(start[28:]) {
		return errBadHeader
	}
	h := &headerWalk{rest: plain, reader: r}
	if h.skip(idEncoded) {
		if h.streams(); h.err != nil {
			return h.err
		}
		if h.rest, err = h.decode(bufio.NewReader(at(h.packOffset, maxSevenZipHeader))); err != nil {
			return err
		}
	}
	h.expect(idHeader)
	if h.skip(idStreams) {
		h.streams()
	}
	if h.skip(idFiles) {
		h.count()
	} else {
		h.expect(0)
	}
	return h.err
}

// A headerWalk reads only zeros after its first error.
type headerWalk struct {
	reader *reader
	rest   []byte
	err    error

	// These say how a header that is itself packed is to be read.
	packOffset, size uint64
	methods          []string
	options          []byte
}

func (h *headerWalk) fail(err error) {
	if h.rest = nil; h.err == nil {
		h.err = err
	}
}

func (h *headerWalk) bytes(n uint64) (taken []byte) {
	if n > uint64(len(h.rest)) {
		h.fail(errBadHeader)
		return []byte{0}
	}
	taken, h.rest = h.rest[:n], h.rest[n:]
	return taken
}

func (h *headerWalk) skip(id byte) (found bool) {
	h.rest, found = bytes.CutPrefix(h.rest, []byte{id})
	return found
}

func (h *headerWalk) expect(id byte) {
	if !h.skip(id) {
		h.fail(errBadHeader)
	}
}

// number has as many more bytes as its first has leading ones.
func (h *headerWalk) number() (value uint64) {
	first := h.bytes(1)[0]
	for i := range 8 {
		mask := byte(0x80) >> i
		if first&mask == 0 {
			return value | uint64(first&(mask-1))<<(8*i)
		}
		value |= uint64(h.bytes(1)[0]) << (8 * i)
	}
	return value
}

func (h *headerWalk) bounded(n uint64) uint64 {
	if n > uint64(h.reader.limits.Entries) {
		h.fail(h.reader.tooMany())
		return 0
	}
	return n
}

func (h *headerWalk) count() uint64 { return h.bounded(h.number()) }

func (h *headerWalk) numbers(n uint64) (last uint64) {
	for ; n > 0 && h.err == nil; n-- {
		last = h.number()
	}
	return last
}

// digests passes over any checksums of n streams, and the end of the part.
func (h *headerWalk) digests(n uint64) {
	if h.skip(idDigests) {
		if all := h.bytes(1)[0]; all == 0 {
			defined := h.bytes((n + 7) / 8)
			n = 0
			for _, b := range defined {
				n += uint64(bits.OnesCount8(b))
			}
		}
		h.bytes(4 * n)
	}
	h.expect(0)
}

func (h *headerWalk) streams() {
	var folders, outputs uint64
	if h.skip(idPackInfo) {
		h.packOffset = h.number()
		n := h.count()
		if h.skip(idSizes) {
			h.numbers(n)
		}
		h.digests(n)
	}
	if h.skip(idUnpackInfo) {
		h.expect(idFolders)
		folders = h.count()
		h.expect(0)
		for i := uint64(0); i < folders && h.err == nil; i++ {
			outputs += h.folder()
		}
		h.expect(idUnpackSizes)
		h.size = h.numbers(outputs)
		h.digests(folders)
	}
	if h.skip(idSubStreams) {
		files, sizes := folders, uint64(0)
		if h.skip(idCounts) {
			files = 0
			for range folders {
				n := h.count()
				files, sizes = h.bounded(files+n), sizes+max(n, 1)-1
			}
		}
		if h.skip(idSizes) {
			h.numbers(sizes)
		}
		h.digests(files)
	}
	h.expect(0)
}

// folder passes over a chain of coders, and returns how many outputs they have.
func (h *headerWalk) folder() (outputs uint64) {
	var inputs uint64
	h.methods = nil
	for coders := h.count(); coders > 0 && h.err == nil; coders-- {
		flags, in, out := h.bytes(1)[0], uint64(1), uint64(1)
		h.methods = append(h.methods, string(h.bytes(uint64(flags&0xf))))
		if flags&0x10 != 0 {
			in, out = h.count(), h.count()
		}
		if flags&0x20 != 0 {
			h.options = h.bytes(h.number())
		}
		inputs, outputs = h.bounded(inputs+in), h.bounded(outputs+out)
	}
	if outputs == 0 || inputs < outputs {
		h.fail(errBadHeader)
		return 0
	}
	h.numbers(2 * (outputs - 1))
	if unbound := inputs - (outputs - 1); unbound > 1 {
		h.numbers(unbound)
	}
	return outputs
}

func (h *headerWalk) decode(packed io.Reader) (plain []byte, err error) {
	const stored, lzma1, lzma2, aes = "\x00", "\x03\x01\x01", "\x21", "\x06\xf1\x07\x01"
	switch {
	case slices.Contains(h.methods, aes):
		return nil, errEncrypted
	case h.size > maxSevenZipHeader:
		return nil, h.reader.tooMany()
	case len(h.methods) != 1:
		return nil, errBadHeader
	case h.methods[0] == lzma1:
		start := binary.LittleEndian.AppendUint64(slices.Clone(h.options), h.size)
		packed, err = lzma.ReaderConfig{DictCap: maxDictionary}.NewReader(io.MultiReader(bytes.NewReader(start), packed))
	case h.methods[0] == lzma2:
		packed, err = lzma.Reader2Config{DictCap: max(int(h.size), lzma.MinDictCap)}.NewReader2(packed)
	case h.methods[0] != stored:
		return nil, errBadHeader
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(packed, int64(h.size)))
}
