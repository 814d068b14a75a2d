"""Zuma, with the track as a string."""

import sys


def push(track: str, at: int, new: str) -> str:
    gap = track.index(".", at)
    return track[:at] + new + track[at:gap] + track[gap + 1:]


def clear(track: str, low: int, high: int) -> str:
    """Empty the cells from low up to high, and let the cascade go on."""
    while True:
        left, right = track[:low], track[high:]
        track = left + "." * (high - low) + right
        colour = left[-1]
        wide_low, wide_high = len(left.rstrip(colour)), len(track) - len(right.lstrip(colour))
        if colour == "." or colour != right[0] or (low - wide_low) + (wide_high - high) < 3:
            return track
        low, high = wide_low, wide_high


def shoot(track: str, colour: str, at: int) -> str:
    if track[at] == ".":
        return track if track[at - 1:at + 2] == "..." else push(track, at, colour)
    if track[at] == colour and colour in (track[at - 1], track[at + 1]):
        return clear(track, len(track[:at].rstrip(colour)), len(track) - len(track[at:].lstrip(colour)))
    return push(track, at, colour)


def play(words: list[str]) -> str:
    h = int(words[0])
    track = ("." + words[3]).ljust(h + 2, ".")
    for turn in range(1, int(words[2]) + 1):
        track = push(track, len(track) - len(track.lstrip(".")), ".")
        if track[h] == ".":
            track = shoot(track, words[2 * turn + 2], int(words[2 * turn + 3]))
        if track[h] != ".":
            return f"-1\n{turn}"
        if not track.strip("."):
            return f"0\n{turn}"
    return "1\n" + track[1:-1]


with open(sys.argv[1]) as game, open(sys.argv[2], "w") as result:
    print(play(game.read().split()), file=result)
