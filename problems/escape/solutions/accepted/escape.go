// Correct. Keeps no "stuck" flag: it notes which move will be lost instead.
package main

import (
	"bufio"
	"bytes"
	"os"
	"strconv"
)

type point struct{ x, y int }

func main() {
	input := bufio.NewScanner(os.Stdin)
	output := bufio.NewWriter(os.Stdout)
	defer output.Flush()

	input.Scan()
	n, _ := strconv.Atoi(input.Text())
	var cave [][]byte
	var player point
	for y := 0; y < n+2 && input.Scan(); y++ {
		row := []byte(input.Text() + "\n")
		if x := bytes.IndexByte(row, 'A'); x >= 0 {
			player, row[x] = point{x, y}, ' '
		}
		cave = append(cave, row)
	}

	steps := map[string]point{"w": {0, -1}, "a": {-1, 0}, "s": {0, 1}, "d": {1, 0}}
	lostMove := -1
	for move := 0; input.Scan(); move++ {
		step := steps[input.Text()]
		target := point{(player.x+step.x+n-1)%n + 1, (player.y+step.y+n-1)%n + 1}
		if move != lostMove {
			switch cave[target.y][target.x] {
			case ' ':
				player = target
			case '@':
				player, lostMove = target, move+1
			case '$':
				output.WriteString("Game Over!\n")
				return
			}
		}
		for y, row := range cave {
			if y == player.y {
				row = append([]byte(nil), row...)
				row[player.x] = 'A'
			}
			output.Write(row)
		}
	}
}
