package runner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
)

const (
	valgrindLog = "judge-valgrind."
	// checkedSlowdown is what a program may take under a memory checker, times its limit.
	checkedSlowdown = 50
)

// A memoryTool finds one kind of faults in a run. LeakSanitizer cannot take valgrind's place:
// it needs ptrace, which the sandbox refuses. Valgrind, in turn, is blind to arrays on the stack.
type memoryTool struct {
	flags, wrapper []string
	find           func(*attempt) (finding, bool)
}

func memoryTools() []memoryTool {
	return []memoryTool{{
		flags: []string{"-O0", "-g", "-fsanitize=address", "-Wno-error"},
		find: func(a *attempt) (finding, bool) {
			return readSanitizer(string(a.stderr.kept()), a.program.submission.Own)
		},
	}, {
		flags: []string{"-O0", "-gdwarf-4", "-Wno-error", "-fno-sanitize=all"},
		wrapper: []string{"valgrind", "-q", "--vgdb=no", "--leak-check=full", "--show-leak-kinds=definite", "--undef-value-errors=no",
			"--read-inline-info=no", "--fullpath-after=", "--num-callers=30", "--log-file=" + valgrindLog + "%p"},
		find: func(a *attempt) (finding, bool) {
			logs, _ := readLeft(a.box, valgrindLog) // A log that cannot be read shows as a run that differs.
			var all []byte
			for _, name := range slices.Sorted(maps.Keys(logs)) {
				all = append(all, logs[name]...)
			}
			return readValgrind(string(all), a.program.submission.Own)
		},
	}}
}

// checkMemory runs the passed tests again under each tool, the visible ones first, and stops at the first fault.
func (b batch) checkMemory(ctx context.Context, passed []problems.Test) (TestResult, error) {
	if b.program.submission.Language.Syntax != lang.SyntaxC {
		return TestResult{Verdict: Accepted, Message: "only C and C++ are checked"}, nil
	}
	var visible, hidden []problems.Test
	for _, test := range passed {
		if test.Hidden {
			hidden = append(hidden, test)
		} else {
			visible = append(visible, test)
		}
	}
	for _, tests := range [][]problems.Test{visible, hidden} {
		for _, tool := range memoryTools() {
			if result, err := b.runUnder(ctx, tool, tests); err != nil || result.Verdict != Accepted {
				return result, err
			}
		}
	}
	return TestResult{Verdict: Accepted}, nil
}

func (b batch) runUnder(ctx context.Context, tool memoryTool, tests []problems.Test) (_ TestResult, err error) {
	builds := map[*Program]*Program{}
	defer func() {
		for _, checked := range builds {
			err = errors.Join(err, checked.Close())
		}
	}()
	for len(tests) > 0 {
		count := b.program.evaluator.covers(b.problem(), tests)
		run, err := b.checkUnlessKept(tool, tests[:count], func() (checkedRun, error) { return b.runChecked(ctx, tool, tests[:count], builds) })
		switch {
		case err != nil:
			return TestResult{}, err
		case run.Found != nil:
			return run.Found.failedCheck(tests[:count]), nil
		case run.Verdict != Accepted:
			result := failedCheck("could not be checked: with checks on, the program gets "+string(run.Verdict)+" on a test that it passes", "")
			result.doubt = "the memory check found no fault, but the program behaves differently under it"
			return result, nil
		}
		tests = tests[count:]
	}
	return TestResult{Verdict: Accepted}, nil
}

// A checkedRun is what a tool found in one run, and the first verdict there that is not AC, if any.
type checkedRun struct {
	Found   *finding
	Verdict Verdict
}

// runChecked adds to the builds, which are by the part that they check.
func (b batch) runChecked(ctx context.Context, tool memoryTool, tests []problems.Test, builds map[*Program]*Program) (checkedRun, error) {
	run, part := checkedRun{Verdict: Accepted}, b.program.partFor(tests[0])
	if builds[part] == nil {
		checked, err := b.buildUnder(ctx, tool, part)
		if err != nil || checked == nil {
			return run, err
		}
		builds[part] = checked
	}
	results, err := b.program.evaluator.evaluate(ctx, batch{runner: b.runner, program: builds[part], tests: tests, inspect: func(a *attempt) {
		if f, ok := tool.find(a); ok && run.Found == nil {
			run.Found = &f
		}
	}})
	if differs := slices.IndexFunc(results, func(t TestResult) bool { return t.Verdict != Accepted }); differs >= 0 {
		run.Verdict = results[differs].Verdict
	}
	return run, err
}

// buildUnder returns nil for a tool that needs flags, where the build is a Makefile's and takes none.
func (b batch) buildUnder(ctx context.Context, tool memoryTool, part *Program) (*Program, error) {
	submission, problem := *part.submission, *part.problem
	language, flagged := submission.Language.WithCompilerFlags(tool.flags...)
	if !flagged && tool.wrapper == nil {
		return nil, nil
	}
	language.Env, language.Prepare = slices.Concat(language.Env, language.Debug.Env), lang.Prepare{}
	if submission.Language = language; submission.Command == nil && tool.wrapper != nil {
		submission.Wrapper = tool.wrapper
	} else if tool.wrapper != nil {
		submission.Wrapper = append(slices.Clone(tool.wrapper), "--trace-children=yes")
	}
	problem.Limits.Time, problem.Limits.Wall = checkedSlowdown*problem.Limits.Time, 0
	problem.Limits.Memory = 3*problem.Limits.Memory + 512*units.MiB
	checked, err := b.runner.build(ctx, &problem, &submission, part.hidden)
	if err == nil && !checked.Built() {
		return nil, fmt.Errorf("the program cannot be built for the memory check:\n%s", checked.Build.Log)
	}
	return checked, err
}

// failedCheck tells only the place of a fault on a hidden test, since the program chooses how much it leaks.
func (f finding) failedCheck(tests []problems.Test) TestResult {
	on := tests[0].Name
	if tests[0].Hidden {
		on, f.Cause = "a hidden test", "it leaks or misuses memory"
	} else if len(tests) > 1 {
		on = "the unit tests"
	}
	if f.File == "" {
		return failedCheck(fmt.Sprintf("on %s, %s", on, f.Cause), "")
	}
	return failedCheck(fmt.Sprintf("%s:%d: on %s, %s", f.File, f.Line, on, f.Cause), fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Code))
}

// readValgrind gives the first fault at the innermost place in the contestant's own code.
func readValgrind(log string, files []lang.File) (finding, bool) {
	log = regexp.MustCompile(`(?m)^==\d+== ?`).ReplaceAllString(log, "")
	start := regexp.MustCompile(`(?m)^(?:([\d,]+) .*are definitely lost|Invalid (?:read|write|free)|Mismatched free|Source and destination overlap)`).FindStringSubmatchIndex(log)
	if start == nil {
		return finding{}, false
	}
	report, _, _ := strings.Cut(log[start[0]:], "\n\n")
	f := finding{Cause: "valgrind reports: " + firstLine(report)}
	if start[2] >= 0 {
		size, _ := strconv.Atoi(strings.ReplaceAll(log[start[2]:start[3]], ",", ""))
		f.Cause = fmt.Sprintf("it leaks %s, which are allocated here and never freed", units.Count(size, "byte"))
	}
	f.locate(report, files)
	return f, true
}
