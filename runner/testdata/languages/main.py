import sys

MIB = 1 << 20


def deep(n):
    return deep(n - 1) + 1 if n else 0


word, n = (open(sys.argv[1]) if sys.argv[1:] else sys.stdin).read().split()
n, kept = int(n), {}
if word == "deep":
    sys.setrecursionlimit(2 * n)
    # Before 3.11, each call also takes a large frame of the C stack.
    n = deep(n) if sys.version_info >= (3, 11) else n
elif word == "block":
    kept[0] = b"x" * (n * MIB)
elif word == "crash":
    raise ValueError
elif word != "echo":
    for i in range(n):
        kept[i % 64 if word == "litter" else i] = b"x" * MIB
with open(sys.argv[2], "w") if sys.argv[1:] else sys.stdout as out:
    print(n, file=out)
