"""Wrong: prints Game Over! but does not stop, so later moves are still played."""

import sys


def main() -> None:
    n = int(input())
    picture = "".join(input() + "\n" for _ in range(n + 2))
    row, column = divmod(picture.index("A"), n + 3)
    picture = picture.replace("A", " ")

    stuck = False
    for key in sys.stdin.read().split():
        r = (row - 1 + (key == "s") - (key == "w")) % n + 1
        c = (column - 1 + (key == "d") - (key == "a")) % n + 1
        target = picture[r * (n + 3) + c]
        if stuck:
            stuck = False
        elif target != "#":
            row, column, stuck = r, c, target == "@"
            if target == "$":
                print("Game Over!")
                continue
        player = row * (n + 3) + column
        sys.stdout.write(picture[:player] + "A" + picture[player + 1 :])


main()
