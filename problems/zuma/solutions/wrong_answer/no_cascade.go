// Wrong: a cascade stops after one round, although it should repeat.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"sort"
)

type ball struct {
	cell   int
	colour byte
}

type track []ball

// touches reports whether ball i stands directly before ball i+1.
func (t track) touches(i int) bool {
	return i >= 0 && i+1 < len(t) && t[i].cell+1 == t[i+1].cell
}

// push moves ball i, and the chain to its right, one cell on.
func (t track) push(i int) {
	for ; t.touches(i); i++ {
		t[i].cell++
	}
	t[i].cell++
}

// run returns the first and the last ball of the run that contains ball i.
func (t track) run(i int) (first, last int) {
	first, last = i, i
	for t.touches(first-1) && t[first-1].colour == t[i].colour {
		first--
	}
	for t.touches(last) && t[last+1].colour == t[i].colour {
		last++
	}
	return first, last
}

// clear removes the balls first to last, and whatever cascades from them.
func (t track) clear(first, last int) track {
	if t.touches(first-1) && t.touches(last) && t[first-1].colour == t[last+1].colour {
		nextFirst, _ := t.run(first - 1)
		_, nextLast := t.run(last + 1)
		if (first-nextFirst)+(nextLast-last) >= 3 {
			first, last = nextFirst, nextLast
		}
	}
	return slices.Delete(t, first, last+1)
}

func (t track) shoot(shot ball) track {
	i := sort.Search(len(t), func(i int) bool { return t[i].cell >= shot.cell })
	if i < len(t) && t[i].cell == shot.cell {
		if first, last := t.run(i); t[i].colour == shot.colour && first < last {
			return t.clear(first, last)
		}
		t.push(i)
		return slices.Insert(t, i, shot)
	}
	if i > 0 && t[i-1].cell == shot.cell-1 || i < len(t) && t[i].cell == shot.cell+1 {
		return slices.Insert(t, i, shot)
	}
	return t
}

func (t track) reaches(cell int) bool {
	return len(t) > 0 && t[len(t)-1].cell == cell
}

func play(in io.Reader) (string, error) {
	var length, count, shots int
	var colours string
	if _, err := fmt.Fscan(in, &length, &count, &shots, &colours); err != nil {
		return "", err
	}
	balls := make(track, count)
	for i := range balls {
		balls[i] = ball{i + 1, colours[i]}
	}

	for turn := 1; turn <= shots; turn++ {
		var colour string
		var cell int
		if _, err := fmt.Fscan(in, &colour, &cell); err != nil {
			return "", err
		}
		balls.push(0)
		if !balls.reaches(length) {
			balls = balls.shoot(ball{cell, colour[0]})
		}
		if balls.reaches(length) {
			return fmt.Sprintf("-1\n%d\n", turn), nil
		}
		if len(balls) == 0 {
			return fmt.Sprintf("0\n%d\n", turn), nil
		}
	}
	cells := bytes.Repeat([]byte{'.'}, length)
	for _, b := range balls {
		cells[b.cell-1] = b.colour
	}
	return fmt.Sprintf("1\n%s\n", cells), nil
}

func main() {
	in, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	answer, err := play(bufio.NewReader(in))
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[2], []byte(answer), 0o644); err != nil {
		log.Fatal(err)
	}
}
