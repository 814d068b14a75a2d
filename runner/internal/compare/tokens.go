package compare

import (
	"bytes"
	"math"
	"strconv"
	"strings"
)

// pieceSize bounds how much of a token is held at once. A longer one is no number.
const pieceSize = 1024

func (r Rule) firstInTokens(want, got *cursor) *Difference {
	var wantPiece, gotPiece []byte
	for {
		for r.ExactSpaces && (isSpace(want.peek()) || isSpace(got.peek())) {
			if want.peek() != got.peek() {
				return &Difference{Expected: want.at, Actual: got.at}
			}
			want.advance(1)
			got.advance(1)
		}
		want.skip(whiteSpace)
		got.skip(whiteSpace)
		difference := Difference{want.at, got.at, want.peek() == end, got.peek() == end}
		if difference.ExpectedEnded && difference.ActualEnded {
			return nil
		}
		for first := true; ; first = false {
			wantPiece, gotPiece = want.piece(wantPiece), got.piece(gotPiece)
			whole := first && max(len(wantPiece), len(gotPiece)) < pieceSize
			if !bytes.Equal(wantPiece, gotPiece) && (!whole || !r.closeEnough(wantPiece, gotPiece)) {
				return new(difference)
			}
			if len(wantPiece) < pieceSize {
				break
			}
		}
	}
}

func isSpace(b int) bool { return b != end && strings.IndexByte(whiteSpace, byte(b)) >= 0 }

// piece reads on in the current token, reusing buffer.
func (c *cursor) piece(buffer []byte) []byte {
	for buffer = buffer[:0]; ; {
		window := c.window()
		window = window[:min(len(window), pieceSize-len(buffer))]
		if stop := bytes.IndexAny(window, whiteSpace); stop >= 0 {
			window = window[:stop]
		}
		if len(window) == 0 {
			return buffer
		}
		buffer = append(buffer, window...)
		c.advance(len(window))
	}
}

func (r Rule) closeEnough(expected, actual []byte) bool {
	if r.Mode != Floats {
		return false
	}
	want, wantOK := decimal(expected)
	got, gotOK := decimal(actual)
	// The slack keeps a difference of exactly the tolerance from failing by a rounding error.
	slack := 0x1p-51 * max(math.Abs(want), math.Abs(got))
	allowed := max(r.Tolerance*max(1, math.Abs(want)), r.Absolute, r.Relative*math.Abs(want)) + slack
	return wantOK && gotOK && math.Abs(want-got) <= allowed
}

// decimal takes none of the other forms that ParseFloat knows: nan, inf, hexadecimal.
func decimal(token []byte) (float64, bool) {
	if len(bytes.Trim(token, "0123456789+-.eE")) > 0 {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(token), 64)
	return number, err == nil
}
