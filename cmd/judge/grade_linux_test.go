package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/tools/testenv"
)

func TestKilledGradingGoesOn(t *testing.T) {
	testenv.NeedTools(t, "gcc")
	const size = 12
	first := judgeIn(t, "", "grade", "p", "class", "--out", "marks", "--jobs", "1")
	first.Env = append(first.Env, "TMPDIR="+t.TempDir()) // A killed judge cannot clean up.
	check(t, os.Mkdir(first.Dir+"/class", 0o755))
	for i := range size {
		source := fmt.Sprintf("#include <stdio.h>\n#include <unistd.h>\nint main(void) { usleep(%d); puts(\"ok\"); }\n", 100_000+i)
		check(t, os.WriteFile(fmt.Sprintf("%s/class/s%d.c", first.Dir, i), []byte(source), 0o644))
	}
	stored := func() int {
		records, _ := filepath.Glob(first.Dir + "/marks/.judge/records/*.json")
		return len(records)
	}
	check(t, first.Start())
	waitUntil(t, "two students are judged", func() bool { return stored() >= 2 })
	check(t, first.Process.Kill())
	_ = first.Wait()

	kept := stored()
	second := exec.CommandContext(t.Context(), "judge", first.Args[1:]...)
	second.Dir, second.Env = first.Dir, first.Env
	output, err := second.CombinedOutput()
	if want := fmt.Sprintf("%d judged now, %d unchanged", size-kept, kept); err != nil || !strings.Contains(string(output), want) {
		t.Fatalf("%v: want %q in\n%s", err, want, output)
	}
	grades, err := os.ReadFile(first.Dir + "/marks/grades.csv")
	if strings.Count(string(grades), ",100,100,AC,graded") != size {
		t.Errorf("%v: not %d full marks in\n%s", err, size, grades)
	}
}
