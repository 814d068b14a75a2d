"""The track is a dictionary from cell to colour, which holds only the balls."""

import sys

Track = dict[int, str]


def push(track: Track, cell: int) -> None:
    """Move the ball on a cell, and the chain to its right, one cell on."""
    carried = track.pop(cell)
    cell += 1
    while cell in track:
        track[cell], carried = carried, track[cell]
        cell += 1
    track[cell] = carried


def run_at(track: Track, cell: int) -> range:
    """Return the cells of the run that contains a ball."""
    first = last = cell
    while track.get(first - 1) == track[cell]:
        first -= 1
    while track.get(last + 1) == track[cell]:
        last += 1
    return range(first, last + 1)


def clear(track: Track, hole: range) -> None:
    """Remove a run, and whatever cascades from it."""
    while True:
        for cell in hole:
            track.pop(cell, None)
        left, right = hole.start - 1, hole.stop
        if left not in track or track[left] != track.get(right):
            return
        left_run, right_run = run_at(track, left), run_at(track, right)
        if len(left_run) + len(right_run) < 3:
            return
        hole = range(left_run.start, right_run.stop)


def shoot(track: Track, colour: str, cell: int) -> None:
    if cell not in track:
        if cell - 1 in track or cell + 1 in track:
            track[cell] = colour
    elif track[cell] == colour and len(run := run_at(track, cell)) >= 2:
        clear(track, run)
    else:
        push(track, cell)
        track[cell] = colour


def play(words: list[str]) -> str:
    length = int(words[0])
    track = dict(enumerate(words[3], start=1))
    for turn, (colour, cell) in enumerate(zip(words[4::2], words[5::2]), start=1):
        push(track, min(track))
        if length not in track:
            shoot(track, colour, int(cell))
        if length in track:
            return f"-1\n{turn}\n"
        if not track:
            return f"0\n{turn}\n"
    cells = "".join(track.get(cell, ".") for cell in range(1, length + 1))
    return f"1\n{cells}\n"


if __name__ == "__main__":
    with open(sys.argv[1]) as source, open(sys.argv[2], "w") as result:
        result.write(play(source.read().split()))
