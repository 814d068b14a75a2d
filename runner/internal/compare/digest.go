package compare

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"io"
)

// A Digest is equal for two texts that are equal in the mode Lines.
type Digest [16]byte

// DigestOf takes constant memory. For that it counts the spaces and tabs before
// a character, and does not tell their order.
func DigestOf(text io.Reader) (Digest, error) {
	c := Rule{Mode: Lines}.newCursor(text)
	hash := sha256.New()
	out := bufio.NewWriter(hash)
	var breaks, spaces, tabs uint64
	var gap []byte
	for window := c.window(); len(window) > 0; window = c.window() {
		for _, b := range window {
			switch b {
			case '\r':
			case '\n':
				breaks, spaces, tabs = breaks+1, 0, 0
			case ' ':
				spaces++
			case '\t':
				tabs++
			default:
				if breaks|spaces|tabs != 0 {
					gap = binary.AppendUvarint(binary.AppendUvarint(binary.AppendUvarint(append(gap[:0], ' '), breaks), spaces), tabs)
					_, _ = out.Write(gap) // A hash takes everything.
					breaks, spaces, tabs = 0, 0, 0
				}
				_ = out.WriteByte(b)
			}
		}
		_, _ = c.reader.Discard(len(window))
	}
	_ = out.Flush()
	return Digest(hash.Sum(nil)), c.err
}
