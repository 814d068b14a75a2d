"""Correct. Keeps the terrain in a dictionary from (row, column) to symbol."""

import sys
from functools import lru_cache

STEPS: dict[str, tuple[int, int]] = {
    "w": (-1, 0),
    "a": (0, -1),
    "s": (1, 0),
    "d": (0, 1),
}


def main() -> None:
    lines = sys.stdin.read().splitlines()
    n = int(lines[0])
    terrain = {(r, c): lines[r + 2][c + 1] for r in range(n) for c in range(n)}
    player = next(cell for cell, symbol in terrain.items() if symbol == "A")
    terrain[player] = " "

    @lru_cache(maxsize=None)
    def picture(player: tuple[int, int]) -> str:
        symbols = {**terrain, player: "A"}
        rows = ("".join(symbols[r, c] for c in range(n)) for r in range(n))
        return "".join(f"*{row}*\n" for row in ("*" * n, *rows, "*" * n))

    stuck = False
    for key in lines[n + 3 :]:
        down, right = STEPS[key]
        target = ((player[0] + down) % n, (player[1] + right) % n)
        if stuck:
            stuck = False
        elif terrain[target] == "$":
            print("Game Over!")
            return
        elif terrain[target] != "#":
            player = target
            stuck = terrain[target] == "@"
        sys.stdout.write(picture(player))


main()
