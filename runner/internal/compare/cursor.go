package compare

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const (
	end        = -1
	whiteSpace = " \t\r\n"
	byteMark   = "\xEF\xBB\xBF"
)

// A cursor reads a text and knows where it is.
type cursor struct {
	reader *bufio.Reader
	at     Position
	err    error
}

func (r Rule) newCursor(text io.Reader) *cursor {
	if r.foldCase {
		text = lowerCase{text}
	}
	c := &cursor{reader: bufio.NewReader(text), at: Position{1, 1}}
	head, err := c.reader.Peek(len(byteMark))
	c.note(err)
	if r.Mode != Exact && string(head) == byteMark {
		_, _ = c.reader.Discard(len(byteMark))
	}
	return c
}

func (c *cursor) note(err error) {
	if err != nil && !errors.Is(err, io.EOF) {
		c.err = err
	}
}

// window returns the next bytes: none only at the end, or after an error.
func (c *cursor) window() []byte {
	window, err := c.reader.Peek(max(c.reader.Buffered(), 1))
	c.note(err)
	if len(window) < c.reader.Buffered() {
		return c.window()
	}
	return window
}

func (c *cursor) peek() int {
	if window := c.window(); len(window) > 0 {
		return int(window[0])
	}
	return end
}

func (c *cursor) advance(n int) {
	passed, _ := c.reader.Peek(n)
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.at = Position{c.at.Line + bytes.Count(passed, []byte{'\n'}), 1}
		passed = passed[last+1:]
	}
	for _, b := range passed {
		if startsCharacter(b) {
			c.at.Column++
		}
	}
	_, _ = c.reader.Discard(n)
}

// skip passes over the bytes in set, and reports whether there were any.
func (c *cursor) skip(set string) (skipped bool) {
	for {
		window := c.window()
		n := len(window) - len(bytes.TrimLeft(window, set))
		if n == 0 {
			return skipped
		}
		c.advance(n)
		skipped = true
	}
}

func (c *cursor) insideCharacter() bool {
	return c.at.Column > 1 && c.peek() != end && !startsCharacter(byte(c.peek()))
}

func isWhiteSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }

func startsCharacter(b byte) bool { return b&0xC0 != 0x80 }

type lowerCase struct{ io.Reader }

func (l lowerCase) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	for i, b := range p[:n] {
		if 'A' <= b && b <= 'Z' {
			p[i] = b - 'A' + 'a'
		}
	}
	return n, err
}
