count: int = int(input())
numbers: list[int] = sorted(min(int(word), 1000000) for word in input().split())
print(numbers[count // 2])
