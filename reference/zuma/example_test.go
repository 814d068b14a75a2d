package zuma_test

import (
	"fmt"
	"log"

	"github.com/judge/judge/reference/zuma"
)

func Example() {
	game, err := zuma.Parse([]byte("10 4 1\nABBC\nB 3\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(game.Solve())
	// Output:
	// 1
	// .A..C.....
}

func ExampleTrack_Shoot() {
	track := zuma.Track("CAABBAD...")
	track.Advance()
	impact := track.Shoot(zuma.Shot{Colour: 'B', Cell: 5})
	fmt.Printf("%s %v\n", track, impact.Emptied)
	// Output: .C.....D.. [{5 6} {3 7}]
}
