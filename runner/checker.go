package runner

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

const (
	icpcAccepts    = 42
	icpcRejects    = 43
	longestMessage = 300
)

// arbiter is the program that gives a problem's verdicts: its checker or its interactor, if either.
func arbiter(problem *problems.Problem) problems.Checker {
	if problem.Programs.Interactor.Name != "" {
		return problem.Programs.Interactor
	}
	return problem.Programs.Checker
}

// newChecker returns nil for a problem that compares.
func (r *Runner) newChecker(ctx context.Context, problem *problems.Problem) *helper {
	if arbiter(problem).Name == "" {
		return nil
	}
	return r.newHelper(ctx, arbiter(problem).Program, &problems.Problem{Dirs: problem.Dirs})
}

// checkerCall is the same for a checker and an interactor, but for the output, which it leaves out.
func checkerCall(problem *problems.Problem, test problems.Test) call {
	c := call{args: []string{"input", "output", "answer"}, size: test.Input.Size + test.Answer.Size, files: []sandbox.File{
		{Name: "input", Open: func() (io.ReadCloser, error) { return problem.OpenInput(test) }},
		{Name: "answer", Open: func() (io.ReadCloser, error) { return problem.OpenAnswer(test) }},
	}}
	if arbiter(problem).Convention == problems.ICPC {
		c.args = []string{"input", "answer", "feedback/"}
		// Its judgemessage.txt is for the instructor alone.
		c.feedback, c.files = "feedback/teammessage.txt", append(c.files, sandbox.File{Name: "feedback/.keep", Open: problems.NewFile("", nil).Open})
	}
	c.args = append(c.args, arbiter(problem).Flags...)
	return c
}

// check asks the checker about an output. The message is for the contestant.
func (h *helper) check(ctx context.Context, problem *problems.Problem, test problems.Test, output *io.SectionReader) (right bool, message string, err error) {
	c, convention := checkerCall(problem, test), arbiter(problem).Convention
	if c.size += output.Size(); convention == problems.ICPC {
		c.stdin = fromStart(output)
	} else {
		c.files = append(c.files, sandbox.File{Name: "output", Open: func() (io.ReadCloser, error) { return io.NopCloser(fromStart(output)), nil }})
	}
	answer, err := h.run(ctx, c)
	if err != nil {
		return false, "", err
	}
	return h.ruling(convention, answer)
}

func (h *helper) ruling(convention problems.Convention, answer reply) (right bool, message string, err error) {
	switch code := answer.exitCode; {
	case convention == problems.ICPC && code == icpcAccepts, convention == problems.Testlib && code == 0:
		return true, "", nil
	case convention == problems.ICPC && code == icpcRejects:
		return false, rejection(answer.feedback), nil
	case convention == problems.ICPC:
		return false, "", h.broken("ended with exit code %d; by the icpc convention, 42 accepts and 43 rejects\n%s", code, answer.stderr)
	case code == 1 || code == 2 || code == 4 || code == 8: // Wrong; badly formed; too long; too short.
		return false, rejection(answer.stderr), nil
	case code == 7:
		return false, "", h.broken("gave partial points, which are not supported")
	default:
		return false, "", h.broken("ended with exit code %d; by the testlib convention, 0 accepts and 1 or 2 rejects\n%s", code, answer.stderr)
	}
}

func rejection(said string) string {
	line, _, _ := strings.Cut(said, "\n")
	return "the checker says: " + cmp.Or(strings.ToValidUTF8(line[:min(len(line), longestMessage)], "?"), "wrong")
}

// judgeByChecker shows no diff, since the answer is only one of the right outputs.
func (a *attempt) judgeByChecker(ctx context.Context) (result TestResult, err error) {
	if result.Verdict, result.Message = a.classify(); result.Verdict == "" {
		right, message, err := a.program.checker.check(ctx, a.problem, a.test, a.output)
		if err != nil {
			return result, err
		}
		if result.digest, err = digestOf(a.output); err != nil || right {
			result.Verdict = Accepted
			return result, err
		}
		mixUp := a.describeMixUp()
		result.Verdict, result.Message, result.slip = WrongAnswer, cmp.Or(mixUp, message), mixUp != ""
	}
	result.Detail, err = a.detail()
	return result, err
}
