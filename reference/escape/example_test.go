package escape_test

import (
	"fmt"

	"github.com/judge/judge/reference/escape"
)

func Example() {
	game, err := escape.Parse([]byte(`6
********
*A  #  *
*      *
*  @   *
*      *
*      *
*     $*
********
a
w
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Print(game.Solve())
	// Output:
	// ********
	// *   # A*
	// *      *
	// *  @   *
	// *      *
	// *      *
	// *     $*
	// ********
	// Game Over!
}
