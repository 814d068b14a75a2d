package runner

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"time"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

// checkerTime is what the ICPC format promises a validator.
const checkerTime = 60 * time.Second

// arbiter is the program that gives a problem's verdicts: its interactor, else its checker, if either.
func arbiter(problem *problems.Problem) problems.Checker {
	if problem.Programs.Interactor.Name != "" {
		return problem.Programs.Interactor
	}
	return problem.Programs.Checker
}

// newChecker returns the arbiter, or nil for a problem that compares.
func (r *Runner) newChecker(ctx context.Context, problem *problems.Problem) *helper {
	if arbiter(problem).Name == "" {
		return nil
	}
	asTool := &problems.Problem{Dirs: problem.Dirs}
	h := r.newHelper(ctx, arbiter(problem).Program, asTool)
	if problem.Programs.Interactor.Name != "" && problem.Programs.Checker.Name != "" {
		h.next = r.newHelper(ctx, problem.Programs.Checker.Program, asTool)
	}
	return h
}

// checkerCall is the same for a checker and an interactor, but for the output, which it leaves out.
func checkerCall(checker problems.Checker, p pass) call {
	c := call{args: []string{"input", "output", "answer"}, time: checkerTime, size: p.test.Input.Size + p.test.Answer.Size, files: []sandbox.File{
		{Name: "input", Open: p.openInput},
		{Name: "answer", Open: func() (io.ReadCloser, error) { return p.problem.OpenAnswer(p.test) }},
	}}
	if checker.Convention == problems.ICPC {
		c.args, c.keep = []string{"input", "answer", feedbackFolder}, feedbackFolder
		c.add(feedbackFolder+".keep", nil)
		for name, content := range p.feedback {
			if name != feedbackFolder+".keep" && name != nextPassFile {
				c.add(name, content)
			}
		}
	}
	if p.test.Flags != nil {
		checker.Flags = p.test.Flags
	}
	c.args = append(c.args, checker.Flags...)
	return c
}

// accepts asks the problem's checker whether an output is right, and scores no less than the answer.
func (h *helper) accepts(ctx context.Context, problem *problems.Problem, test problems.Test, answer, output []byte) (bool, error) {
	checker := arbiter(problem)
	rule := func(text []byte) (ruling, error) {
		return h.rule(ctx, checker, pass{problem: problem, test: test}, io.NewSectionReader(bytes.NewReader(text), 0, int64(len(text))))
	}
	got, err := rule(output)
	earned := cmp.Or(got.multiplier, got.score)
	if err != nil || !got.right || earned == nil {
		return got.right && err == nil, err
	}
	best, err := rule(answer)
	due := cmp.Or(best.multiplier, best.score)
	if due == nil && (got.multiplier != nil || checker.Convention == problems.Testlib) {
		due = new(1.0) // Those are fractions, where a score.txt has no known top.
	}
	return err == nil && (!best.right || due == nil || *earned > *due-pointsSlack), err
}

func (h *helper) rule(ctx context.Context, checker problems.Checker, p pass, output *io.SectionReader) (ruling, error) {
	c := checkerCall(checker, p)
	if c.size += output.Size(); checker.Convention == problems.ICPC {
		c.stdin = fromStart(output)
	} else {
		c.files = append(c.files, sandbox.File{Name: "output", Open: func() (io.ReadCloser, error) { return io.NopCloser(fromStart(output)), nil }})
	}
	answer, err := h.run(ctx, c)
	if err != nil {
		return ruling{}, err
	}
	return h.ruling(checker, answer)
}

// judgeByChecker shows no diff, since the answer is only one of the right outputs.
func (a *attempt) judgeByChecker(ctx context.Context) (result TestResult, err error) {
	if result.Verdict, result.Message = a.classify(); result.Verdict == "" {
		if a.ruling, err = a.program.checker.rule(ctx, arbiter(a.problem), a.pass, a.output); err != nil {
			return result, err
		}
		if result = a.ruling.accepted(); !a.ruling.right {
			mixUp := a.describeMixUp()
			result.Verdict, result.Message, result.slip = WrongAnswer, cmp.Or(mixUp, a.ruling.message), mixUp != ""
		}
		if result.digest, err = digestOf(a.output); err != nil || a.ruling.right {
			return result, err
		}
	}
	return a.withDetail(result)
}

// withDetail completes a failure of a program that has an arbiter.
func (a *attempt) withDetail(result TestResult) (_ TestResult, err error) {
	if result.Detail, err = a.detail(); err == nil && result.Verdict == WrongAnswer {
		result.Detail.JudgeMessage = a.ruling.judgeMessage
	}
	return result, err
}
