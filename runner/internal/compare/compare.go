// Package compare decides whether an output matches an answer, and shows where
// it does not. Both take constant memory, however long the texts or their lines.
package compare

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// A Mode says which differences count.
type Mode string

// The modes.
const (
	Lines  Mode = "lines"  // all but CR, a BOM, spaces at line ends and blank lines at the end
	Exact  Mode = "exact"  // every byte
	Tokens Mode = "tokens" // all but the amount and kind of white space
	Floats Mode = "floats" // as Tokens, with numbers equal within a tolerance
)

// A Rule is a way to compare.
type Rule struct {
	Mode      Mode
	Tolerance float64 // for Floats: absolute, or relative to an answer beyond ±1
	// Absolute and Relative are further tolerances for Floats. Any one is enough.
	Absolute, Relative float64
	// ExactSpaces makes white space count in Tokens and Floats.
	ExactSpaces bool
	foldCase    bool
}

// A Position counts from 1. A column counts characters.
type Position struct{ Line, Column int }

// A Difference is the first place where two texts differ.
type Difference struct {
	Expected, Actual Position
	// ExpectedEnded and ActualEnded say that nothing that counts is left of a text.
	ExpectedEnded, ActualEnded bool
}

// First returns the first difference, or nil if there is none.
func (r Rule) First(expected, actual io.Reader) (*Difference, error) {
	want, got := r.newCursor(expected), r.newCursor(actual)
	var difference *Difference
	switch r.Mode {
	case Lines:
		difference = firstInLines(want, got)
	case Exact:
		difference = firstInBytes(want, got)
	case Tokens, Floats:
		difference = r.firstInTokens(want, got)
	default:
		return nil, fmt.Errorf("unknown comparison %q", r.Mode)
	}
	if err := errors.Join(want.err, got.err); err != nil {
		return nil, err
	}
	return difference, nil
}

// IgnoringCase returns the rule with A to Z equal to a to z.
func (r Rule) IgnoringCase() Rule {
	r.foldCase = true
	return r
}

func firstInBytes(want, got *cursor) *Difference {
	skipCommon(want, got)
	if want.peek() == end && got.peek() == end {
		return nil
	}
	return new(differenceAt(want, got))
}

// differenceAt steps back if the texts part in the middle of a character.
func differenceAt(want, got *cursor) Difference {
	d := Difference{want.at, got.at, want.peek() == end, got.peek() == end}
	if want.insideCharacter() && got.insideCharacter() {
		d.Expected.Column--
		d.Actual.Column--
	}
	return d
}

// firstInLines never stores white space. Where the texts part, the two lines
// are still equal only if both have nothing but white space left.
func firstInLines(want, got *cursor) *Difference {
	for {
		skipCommon(want, got)
		if want.skip("\r") || got.skip("\r") {
			continue
		}
		difference := differenceAt(want, got)
		want.skip(" \t\r")
		got.skip(" \t\r")
		wantNext, gotNext := want.peek(), got.peek()
		if wantNext == '\n' && gotNext == '\n' {
			continue
		}
		want.skip(whiteSpace)
		got.skip(whiteSpace)
		difference.ExpectedEnded, difference.ActualEnded = want.peek() == end, got.peek() == end
		if difference.ExpectedEnded && difference.ActualEnded {
			return nil
		}
		// If one text just has more lines, the difference is at the first of them.
		oneGoesOn := wantNext == end && gotNext == '\n' || wantNext == '\n' && gotNext == end
		if oneGoesOn && difference.Actual.Column > 1 {
			next := Position{difference.Actual.Line + 1, 1}
			difference.Expected, difference.Actual = next, next
		}
		return new(difference)
	}
}

func skipCommon(want, got *cursor) {
	for {
		a, b := want.window(), got.window()
		size := min(len(a), len(b))
		same := size
		if !bytes.Equal(a[:size], b[:size]) {
			for same = 0; a[same] == b[same]; same++ {
			}
		}
		want.advance(same)
		got.advance(same)
		if same < size || size == 0 {
			return
		}
	}
}
