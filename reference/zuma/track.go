package zuma

import "bytes"

// Empty marks a cell without a ball.
const Empty = '.'

// A Track holds cell i at index i-1: a colour from 'A' to 'F', or [Empty].
// Advance and Shoot need its last cell to be empty, as it is while a game lasts.
type Track []byte

// An Effect is what a shot did.
type Effect int

// The effects of a shot.
const (
	Missed   Effect = iota + 1 // it landed far from any ball and was lost
	Stuck                      // it stayed on an empty cell beside a ball
	Inserted                   // it pushed a ball aside
	Cleared                    // it vanished with a run of its colour
)

// A Stretch is the cells from First to Last, both included.
type Stretch struct{ First, Last int }

// An Impact describes a shot's landing.
type Impact struct {
	Effect Effect
	// Emptied is the stretch left empty by a clear, then by each round of its cascade.
	Emptied []Stretch
}

// At returns what is on a cell. Cells off the track are empty.
func (t Track) At(cell int) byte {
	if cell < 1 || cell > len(t) {
		return Empty
	}
	return t[cell-1]
}

// Lost reports whether a ball stands on the last cell.
func (t Track) Lost() bool { return t.At(len(t)) != Empty }

// Won reports whether no ball is left.
func (t Track) Won() bool { return bytes.Count(t, []byte{Empty}) == len(t) }

// Advance moves the leftmost ball, and the chain that touches it, one cell right.
func (t Track) Advance() {
	for cell := 1; cell <= len(t); cell++ {
		if t.At(cell) != Empty {
			t.push(cell)
			return
		}
	}
}

// Shoot lands one shot.
func (t Track) Shoot(shot Shot) Impact {
	x := shot.Cell
	if t.At(x) == Empty {
		if t.At(x-1) == Empty && t.At(x+1) == Empty {
			return Impact{Effect: Missed}
		}
		t[x-1] = shot.Colour
		return Impact{Effect: Stuck}
	}
	if run := t.run(x); t.At(x) == shot.Colour && run.length() >= 2 {
		return Impact{Effect: Cleared, Emptied: t.clear(run)}
	}
	t.push(x)
	t[x-1] = shot.Colour
	return Impact{Effect: Inserted}
}

// clear empties a run, and cascades outwards for as long as both sides match.
func (t Track) clear(gap Stretch) []Stretch {
	var emptied []Stretch
	for {
		for cell := gap.First; cell <= gap.Last; cell++ {
			t[cell-1] = Empty
		}
		emptied = append(emptied, gap)

		colour := t.At(gap.First - 1)
		if colour == Empty || colour != t.At(gap.Last+1) {
			return emptied
		}
		left, right := t.run(gap.First-1), t.run(gap.Last+1)
		if left.length()+right.length() < 3 {
			return emptied
		}
		gap = Stretch{left.First, right.Last}
	}
}

// push moves the ball on a cell, and the unbroken chain to its right, one cell right.
func (t Track) push(cell int) {
	free := cell
	for t.At(free) != Empty {
		free++
	}
	copy(t[cell:free], t[cell-1:free-1])
	t[cell-1] = Empty
}

// run is the unbroken run of one colour around the ball on a cell.
func (t Track) run(cell int) Stretch {
	run := Stretch{cell, cell}
	for t.At(run.First-1) == t.At(cell) {
		run.First--
	}
	for t.At(run.Last+1) == t.At(cell) {
		run.Last++
	}
	return run
}

func (s Stretch) length() int { return s.Last - s.First + 1 }
