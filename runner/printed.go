package runner

import (
	"bytes"
	"crypto/sha256"
	"io"
	"strings"

	"github.com/judge/judge/runner/internal/compare"
)

const (
	// largestDescribed is the size of the largest output, and answer, whose difference is put into words.
	largestDescribed = 32 << 10
	// floodMargin is how far beyond the answer's size an output is taken to be in its flood.
	floodMargin = 64 << 10
)

// printed singles out one byte of a failed run's output, and can tell whether another run prints the same up to there.
type printed struct {
	// Offset is that of the first wrong byte. If the output only ends too early, it is that of its last.
	Offset int64
	Ended  bool
	Line   int // of the output
	Before [sha256.Size]byte
	At     byte
	// Whole is the output, unless it is large.
	Whole string
}

// keepWrong returns nil for an output without a byte to blame.
func (a *attempt) keepWrong(d compare.Difference) *printed {
	rule, size := a.rule(), a.output.Size()
	offset, err := rule.Offset(a.output, size, d.Actual)
	if err != nil {
		return nil
	}
	// A line break in the middle of the answer's line is itself wrong.
	ended := offset >= size || d.ActualEnded && (d.Actual.Column == 1 || rule.Mode != compare.Lines)
	if ended {
		offset = size - 1
	}
	if ended && rule.Mode != compare.Exact {
		end := readPart(a.output, max(size-keptText, 0), keptText)
		offset -= int64(len(end) - len(bytes.TrimRight(end, " \t\r\n")))
	}
	kept := keepByte(a.output, offset)
	if kept != nil {
		if kept.Ended, kept.Line = ended, d.Actual.Line; size <= largestDescribed {
			kept.Whole = string(readPart(a.output, 0, size))
		}
	}
	return kept
}

func (a *attempt) keepFlood() *printed {
	size := a.test.Answer.Size
	if c := a.test.Case; c != nil && c.Stdout.Text != nil {
		size = int64(len(*c.Stdout.Text))
	}
	return keepByte(a.output, size+floodMargin)
}

func keepByte(output *io.SectionReader, offset int64) *printed {
	if offset < 0 || offset >= output.Size() {
		return nil
	}
	hash, at := sha256.New(), readPart(output, offset, 1)
	if _, err := io.Copy(hash, io.NewSectionReader(output, 0, offset)); err != nil || len(at) == 0 {
		return nil
	}
	return &printed{Offset: offset, Before: [sha256.Size]byte(hash.Sum(nil)), At: at[0]}
}

// readPart gives less where the text ends, or cannot be read: that only costs a hint.
func readPart(text *io.SectionReader, offset, size int64) []byte {
	part, _ := io.ReadAll(io.NewSectionReader(text, offset, size))
	return part
}

// leadsTo reports whether another run printed the same bytes before this one, and then this one.
// Any number will do for a number, since one that was never set differs from build to build.
func (p *printed) leadsTo(other *printed) bool {
	numeric := func(b byte) bool { return strings.IndexByte("-0123456789", b) >= 0 }
	return other != nil && p.Before == other.Before && (p.At == other.At || numeric(p.At) && numeric(other.At))
}
