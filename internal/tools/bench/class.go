//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/judge/judge/internal/class/gradebook"
)

const classSize = 300

// shellGrader is an instructor's own script. It knows no locale, sandbox or report, and it starts the real Python, not a shim.
const shellGrader = `
work=$(mktemp -d); program=$work/program; passed=0
case $1 in
*.cpp) g++ -O2 -o "$program" "$1" ;;
*.c) gcc -O2 -o "$program" "$1" -lm ;;
*.py) program="$PYTHON $1" ;;
esac
for input in zuma-tests/*/*.in; do
	timeout 1 $program "$input" "$work/out" && diff -qZ "$work/out" "${input%.in}.ans" >/dev/null && passed=$((passed + 1))
done
rm -r "$work"
[ "$passed" = "$TESTS" ]`

// class writes distinct submissions, of which the nth is in the language that pick names.
func (w *workDir) class(name string, size int, sources map[string][]byte, pick func(n int) string) error {
	err := os.Mkdir(w.path(name), 0o755)
	for n := 0; n < size && err == nil; n++ {
		extension := pick(n)
		own := fmt.Sprintf("\nint %s_%d = %d;\n", name, n, n)
		if extension == "py" {
			own = strings.Replace(own, "int ", "", 1)
		}
		err = os.WriteFile(w.path(fmt.Sprintf("%s/s%04d.%s", name, n, extension)), fmt.Append(nil, string(sources[extension]), own), 0o644)
	}
	return err
}

func onlyC(int) string { return "c" }

func (w *workDir) zumaSolutions() (map[string][]byte, error) {
	c, cErr := w.command(w.path("judge"), "show", "zuma", "--file", "accepted/zuma.c").Output()
	cpp, cppErr := w.command(w.path("judge"), "show", "zuma", "--file", "accepted/zuma.cpp").Output()
	python, pythonErr := w.command(w.path("judge"), "show", "zuma", "--file", "accepted/zuma.py").Output()
	return map[string][]byte{"c": c, "cpp": append([]byte("#include <bits/stdc++.h>\n"), cpp...), "py": python}, errors.Join(cErr, cppErr, pythonErr)
}

// grade returns the time and the judge's peak memory, after it has checked that everybody got full marks.
func (w *workDir) grade(problem, class string) (took time.Duration, peakMB int64, err error) {
	return w.gradeWithCache(problem, class, class+"-cache")
}

func (w *workDir) gradeWithCache(problem, class, cache string) (took time.Duration, peakMB int64, err error) {
	command := w.judge("grade", problem, class, "--out", class+"-marks")
	command.Env = append(command.Env, "JUDGE_CACHE="+w.path(cache))
	start := time.Now()
	if err := runChecked(command); err != nil {
		return 0, 0, err
	}
	took = time.Since(start)
	var book gradebook.Book
	results, err := os.ReadFile(w.path(class + "-marks/results.json"))
	err = errors.Join(err, json.Unmarshal(results, &book))
	for _, student := range book.Students {
		if student.Score == nil || *student.Score != book.MaxScore {
			return 0, 0, fmt.Errorf("%s got %s %s", student.ID, student.Verdict, student.Reason)
		}
	}
	return took, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss * 1024 / 1e6, err
}

// gradeClass starts with an empty cache. One round takes minutes, so there is only one.
func gradeClass(w *workDir) error {
	sources, err := w.zumaSolutions()
	python, pythonErr := w.command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	mix := func(n int) string { return []string{"cpp", "c", "cpp", "c", "cpp", "py"}[n%6] }
	if err := errors.Join(err, pythonErr, w.class("mixed", classSize, sources, mix), os.CopyFS(w.path("zuma-tests"), os.DirFS("testcases/zuma"))); err != nil {
		return err
	}
	first, _, firstErr := w.grade("zuma", "mixed")
	again, _, againErr := w.grade("zuma", "mixed")
	tests, _ := filepath.Glob(w.path("zuma-tests/*/*.in"))
	loop := w.command("sh", "-c", fmt.Sprintf(`ls mixed/* | xargs -P %d -n 1 sh -c "$GRADER" grader`, runtime.GOMAXPROCS(0)))
	loop.Env = append(loop.Env, "GRADER="+shellGrader, "PYTHON="+string(python), fmt.Sprint("TESTS=", len(tests)))
	start := time.Now()
	if err := errors.Join(firstErr, againErr, runChecked(loop)); err != nil {
		return err
	}
	shell := time.Since(start)
	row("a shell loop against grade, 300 mixed submissions", fmt.Sprintf("%.2f× (%.0f s, %.0f s)", shell.Seconds()/first.Seconds(), shell.Seconds(), first.Seconds()), "at least 2×")
	row("an unchanged regrade against the first", fmt.Sprintf("%.1f%%", 100*again.Seconds()/first.Seconds()), "under 5%")
	return nil
}

func gradeLargeClass(w *workDir) error {
	tests, err := w.sums(10)
	source, sourceErr := programs.ReadFile("programs/sum.c")
	if err := errors.Join(err, sourceErr); err != nil {
		return err
	}
	grade := func(size int) (time.Duration, int64, error) {
		name := fmt.Sprint("of", size)
		if err := w.class(name, size, map[string][]byte{"c": source}, onlyC); err != nil {
			return 0, 0, err
		}
		return w.grade(tests, name)
	}
	for _, size := range []int{smallClass, classSize} {
		few, fewPeak, fewErr := grade(size)
		many, peak, manyErr := grade(10 * size)
		if err := errors.Join(fewErr, manyErr); err != nil {
			return err
		}
		row(fmt.Sprintf("grading %d small C submissions against %d", 10*size, size), fmt.Sprintf("%.2f× (%.1f s, %.1f s)", many.Seconds()/few.Seconds(), many.Seconds(), few.Seconds()), "at most 11×")
		row("  peak memory, of the judge or any compiler", fmt.Sprintf("%d MB, %d MB", peak, fewPeak), "flat")
	}
	return nil
}
