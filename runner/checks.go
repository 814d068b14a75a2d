package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text/shellword"
	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
)

// checks evaluates a program's quality, once its tests have been run.
type checks struct{ comparison }

func (checks) waits(problems.Test) bool { return true }

func (checks) elaborate(context.Context, batch, TestResult) {}

func (checks) evaluate(ctx context.Context, b batch) ([]TestResult, error) {
	check, passed := b.tests[0].Check, b.program.passedTests()
	var result TestResult
	var err error
	switch {
	case len(passed) == 0:
		result = failedCheck("earns nothing, since the program passes no test", "")
	case check.Memory:
		result, err = b.checkMemory(ctx, passed)
	case check.Command != nil:
		result, err = b.lintUnlessKept(ctx)
	default:
		result = TestResult{Verdict: Accepted}
		if uses := b.program.submission.Uses(check.Forbid); uses != nil {
			result = failedCheck(firstLine(uses[0]), strings.Join(uses, "\n"))
		}
	}
	return []TestResult{result}, err
}

func failedCheck(message, explanation string) TestResult {
	return TestResult{Verdict: WrongAnswer, Message: message, Detail: &Detail{Explanation: clipText(explanation)}}
}

// lint runs a command on the contestant's own files. One that cannot run says nothing of them.
func (b batch) lint(ctx context.Context) (result TestResult, err error) {
	test := b.tests[0]
	asTool := &problems.Problem{IO: problems.IO{Kind: problems.Stdin}, Limits: problems.Limits{Time: units.Duration(checkerTime), Memory: 2 * helperMemory}}
	if b.program, err = b.runner.build(ctx, asTool, b.program.submission.ForCommand(test.Check.Command), b.program.hidden); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, b.program.Close()) }()
	facts, err := b.withAttempt(ctx, pass{problem: asTool, test: test}, func(a *attempt) error {
		if err := a.run(ctx); err != nil {
			return err
		}
		verdict, message := a.classify()
		detail, err := a.detail()
		if err != nil {
			return err
		}
		const cannotExecute, notFound = 126, 127
		switch said := strings.TrimSpace(detail.Output + "\n" + detail.Stderr); {
		case verdict == "":
			result.Verdict = Accepted
		case verdict != RuntimeError || a.facts.Signal != 0 || slices.Contains([]int{cannotExecute, notFound}, a.facts.ExitCode) || isStackTrace(detail.Stderr) || strings.Contains(detail.Stderr, ": No module named "):
			return fmt.Errorf("the check's command does not work: it %s\n%s", message, said)
		default:
			result = failedCheck(cmp.Or(firstLine(said), fmt.Sprintf("the command ended with exit code %d", a.facts.ExitCode)), said)
			result.Detail.Command = shellword.Join(b.program.submission.Command.Replace("{sources}", b.program.submission.CommandSources...)...)
		}
		return nil
	})
	result.CPUms, result.Wallms, result.MemoryKiB = milliseconds(facts.CPU), milliseconds(facts.Wall), facts.Memory>>10
	return result, err
}
