// Package textfile reads text the way editors save it, so that a file from
// Notepad or PowerShell means the same as a clean one.
package textfile

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	markUTF8    = []byte{0xEF, 0xBB, 0xBF}
	markUTF16LE = []byte{0xFF, 0xFE}
	markUTF16BE = []byte{0xFE, 0xFF}
)

// Decode drops a byte-order mark from r, and converts to UTF-8 if the mark
// says UTF-16. All other bytes pass unchanged, valid or not.
func Decode(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 16)
	head, _ := buffered.Peek(len(markUTF8)) // A read error comes back at the next Read.
	switch {
	case bytes.HasPrefix(head, markUTF8):
		_, _ = buffered.Discard(len(markUTF8))
	case isUTF16(head):
		return transform.NewReader(buffered, unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder())
	}
	return buffered
}

// Clean is Decode with every line break turned into a single LF.
func Clean(r io.Reader) io.Reader {
	return &lineEnds{source: Decode(r)}
}

// CleanBytes is Clean for text that is already in memory.
func CleanBytes(text []byte) []byte {
	clean, _ := io.ReadAll(Clean(bytes.NewReader(text))) // Neither reader can fail.
	return clean
}

type lineEnds struct {
	source io.Reader
	last   byte
}

func (l *lineEnds) Read(p []byte) (int, error) {
	for {
		n, err := l.source.Read(p)
		kept := 0
		for _, b := range p[:n] {
			if b == '\r' {
				p[kept] = '\n'
				kept++
			} else if b != '\n' || l.last != '\r' {
				p[kept] = b
				kept++
			}
			l.last = b
		}
		if kept > 0 || n == 0 || err != nil {
			return kept, err
		}
	}
}

// IsBinary reports whether a file that starts with head is not text.
func IsBinary(head []byte) bool {
	return bytes.IndexByte(head, 0) >= 0 && !isUTF16(head)
}

func isUTF16(head []byte) bool {
	return bytes.HasPrefix(head, markUTF16LE) || bytes.HasPrefix(head, markUTF16BE)
}
