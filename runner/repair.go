package runner

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/source"
)

// One fault can hide the next: a missing header, then a missing name, then a second main.
const maxRepairs = 4

// buildRepairing also tries without other exercises' files that do not compile. If that fails too, the first failure stands.
func (r *Runner) buildRepairing(ctx context.Context, problem *problems.Problem, submission *source.Submission, given Source) (*Program, error) {
	program, err := r.buildInRounds(ctx, problem, submission, given)
	if err != nil || program.Built() {
		return program, err
	}
	if fewer := submission.WithoutBroken(program.Build.Log); fewer != nil {
		if other, err := r.buildInRounds(ctx, problem, fewer, given); err != nil || other.Built() {
			return other, err
		}
	}
	return program, nil
}

// buildInRounds builds a submission as it is, and again for as long as that shows more to repair.
func (r *Runner) buildInRounds(ctx context.Context, problem *problems.Problem, submission *source.Submission, given Source) (*Program, error) {
	hidden := slices.Concat(problem.Dirs, given.handIn.Dirs)
	program, err := r.buildUnlessFailed(ctx, problem, submission, hidden, given.kept)
	if err != nil {
		return nil, err
	}
	failures := ""
	for range maxRepairs {
		if !program.Built() {
			failures += program.Build.Log + "\n"
		}
		repaired := submission.Repaired(ctx, failures, !given.Strict && submission.Language.TakesSources())
		if ctx.Err() != nil {
			return nil, errors.Join(ctx.Err(), program.Close())
		}
		if slices.Equal(repaired.Repairs, program.submission.Repairs) && slices.Equal(repaired.Sources, program.submission.Sources) {
			break
		}
		next, err := r.buildUnlessFailed(ctx, problem, repaired, hidden, given.kept)
		if err != nil {
			return nil, errors.Join(err, program.Close())
		}
		if program.Built() && !next.Built() {
			break
		}
		if err := program.Close(); err != nil {
			return nil, errors.Join(err, next.Close())
		}
		program = next
	}
	return program, nil
}

// answerHead is empty for an answer that cannot be read, which the test itself reports.
func answerHead(problem *problems.Problem, test problems.Test) []byte {
	if test.Answer.Open == nil {
		return nil
	}
	answer, err := problem.OpenAnswer(test)
	if err != nil {
		return nil
	}
	defer answer.Close()
	head, _ := io.ReadAll(io.LimitReader(answer, keptText))
	return head
}
