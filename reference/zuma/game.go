// Package zuma is the reference solver of Zuma: balls advance along a track,
// and shots clear runs of one colour. The rules are in problems/zuma/statement.md.
package zuma

import (
	"bytes"
	"fmt"
)

// A Game is one input.
type Game struct {
	Length int    // h, the number of cells
	Balls  string // the colours on cells 1 to p
	Shots  []Shot
}

// A Shot is a ball of a colour that lands on a cell.
type Shot struct {
	Colour byte
	Cell   int
}

// Start returns the track before the first time unit.
func (g Game) Start() Track {
	track := bytes.Repeat([]byte{Empty}, g.Length)
	copy(track, g.Balls)
	return track
}

// Solve plays a valid game and returns the expected output.
func (g Game) Solve() string {
	track := g.Start()
	for i, shot := range g.Shots {
		time := i + 1
		track.Advance()
		if !track.Lost() {
			track.Shoot(shot)
		}
		if track.Lost() {
			return fmt.Sprintf("-1\n%d\n", time)
		}
		if track.Won() {
			return fmt.Sprintf("0\n%d\n", time)
		}
	}
	return fmt.Sprintf("1\n%s\n", track)
}
