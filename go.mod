module github.com/judge/judge

go 1.26.0

ignore (
	./problems/escape/solutions
	./problems/zuma/solutions
)
