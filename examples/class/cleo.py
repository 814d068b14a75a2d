import sys

numbers, balls, *shots = open(sys.argv[1]).read().strip().splitlines()
h = int(numbers.split()[0])
cells = list(("." + balls).ljust(h + 2, "."))
result = ""

for turn, shot in enumerate(shots, 1):
    colour, at = shot[0], int(shot[2:])
    first = next(i for i, cell in enumerate(cells) if cell != ".")
    cells.insert(first, cells.pop(cells.index(".", first)))
    if cells[h] == ".":
        if cells[at] == colour and cells[at - 1:at + 2].count(colour) > 1:
            while cells[at - 1] == colour:
                at -= 1
            while cells[at] == colour:
                cells[at] = "."
                at += 1
        elif cells[at - 1:at + 2] != [".", ".", "."]:
            del cells[cells.index(".", at)]
            cells.insert(at, colour)
    if cells[h] != "." or set(cells) == {"."}:
        result = f"{0 if cells[h] == '.' else -1}\n{turn}"
        break

with open(sys.argv[2], "w") as out:
    print(result or "1\n" + "".join(cells[1:-1]), file=out)
