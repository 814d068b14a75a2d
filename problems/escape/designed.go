package escape

import "slices"

// sampleTests are the statement's examples. The first is the original homework's.
func sampleTests() []namedGame {
	return slices.Concat(
		drawn("original", "adwwsdds",
			"   $   ",
			"  #    ",
			"#   #  ",
			"       ",
			"A@     ",
			" $ @   ",
			"@    $ "),
		drawn("water", "ddwdss",
			"  #   ",
			" A@@  "),
		drawn("edges", "wawd",
			" A    ",
			"      ",
			"      ",
			"      ",
			"      ",
			"$#    "),
	)
}

func walkingTests() []namedGame {
	return slices.Concat(
		fourWays("step", "a", "  A   "),
		drawn("no-moves", "", "  A   "),
		drawn("back-to-start", "dsaw", " A    "),
		drawn("along-the-frame", "dddddd ssssss aaaaaa wwwwww", "A      "),
		cornerStarts("start", "ds", "A     "),
	)
}

// cornerStarts turns a test that starts at the top left, for loops that stop one cell short.
func cornerStarts(name, moves string, rows ...string) []namedGame {
	var games []namedGame
	game := drawn(name, moves, rows...)[0].game
	for _, corner := range []string{"top-left", "top-right", "bottom-right", "bottom-left"} {
		games = append(games, namedGame{name + "-" + corner, game})
		game = turnedClockwise(game)
	}
	return games
}

func edgeTests() []namedGame {
	return slices.Concat(
		fourWays("cross", "aa", "A     "),
		drawn("corners", "awds wasd", "A      "),
		drawn("corners-size-12", "awds wasd", "A           "),
		drawn("full-laps", "ddddddddd sssssssss", "    A    "),
		cornerStarts("size-12-from", "ad ws", "A           "),
	)
}

func wallTests() []namedGame {
	return slices.Concat(
		drawn("boxed-in", "awds",
			"      ",
			"  #   ",
			" #A#  ",
			"  #   "),
		drawn("bump-and-go-on", "aaa s a", "#  A  "),
		fourWays("across-edge", "ad", "A    #"),
		drawn("beside-the-edge", "a d s", "#A   #"),
	)
}

func waterTests() []namedGame {
	return slices.Concat(
		drawn("ends-stuck", "a", "  @A  "),
		fourWays("lost-move", "aaa", "  @A  "),
		drawn("same-water-twice", "aad aad", "  @A  "),
		drawn("water-to-water", "dd dd ss aa ww ww",
			"      ",
			" A@@  ",
			"  @@  "),
		fourWays("across-edge", "aaa", "A    @"),
		drawn("four-wet-corners", "aa aa ww dd ss ss",
			"@A   @",
			"      ",
			"      ",
			"      ",
			"      ",
			"@    @"),
	)
}

func fireTests() []namedGame {
	return slices.Concat(
		fourWays("step", "a", " $A   "),
		drawn("moves-left-over", "aa dsw", " $ A  "),
		drawn("passing-by", "ddssaaww",
			"  $   ",
			"$A  $ ",
			"  $   ",
			"      ",
			"  $   "),
		fourWays("across-edge", "a", "A    $"),
	)
}

func combinedTests() []namedGame {
	return slices.Concat(
		drawn("lost-move-at-wall", "aad dda wws ssw",
			"  #   ",
			"  @   ",
			"#@A@# ",
			"  @   ",
			"  #   "),
		drawn("lost-move-at-fire", "aad dda wws ssw",
			"  $   ",
			"  @   ",
			"$@A@$ ",
			"  @   ",
			"  $   "),
		// The first a steps into the water, and the second is lost.
		fourWays("bump-in-water", "aaad", " #@A  "),
		fourWays("edge-bump-in-water", "aaad", "@A   #"),
		fourWays("water-to-fire", "aaa", " $@A  "),
		fourWays("water-to-edge-fire", "aaad", "@A   $"),
	)
}
