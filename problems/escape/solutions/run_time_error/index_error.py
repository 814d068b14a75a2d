"""Crashes: an index of -1 wraps around by itself, but an index of n does not."""

import sys


def main() -> None:
    n = int(input())
    frame = input()
    cave = [list(input()[1:-1]) for _ in range(n)]
    input()
    row = next(r for r in range(n) if "A" in cave[r])
    column = cave[row].index("A")
    cave[row][column] = " "

    stuck = False
    for key in sys.stdin.read().split():
        if stuck:
            stuck = False
        else:
            r = row + (key == "s") - (key == "w")
            c = column + (key == "d") - (key == "a")
            if cave[r][c] == "$":
                print("Game Over!")
                return
            if cave[r][c] != "#":
                row, column, stuck = r % n, c % n, cave[r][c] == "@"
        under_player, cave[row][column] = cave[row][column], "A"
        print(frame, *("*" + "".join(line) + "*" for line in cave), frame, sep="\n")
        cave[row][column] = under_player


main()
