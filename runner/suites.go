package runner

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/source"
	"github.com/judge/judge/runner/internal/unittests"
)

// onlyUnitTests reports whether a problem never starts a submission as a program of its own.
func onlyUnitTests(problem *problems.Problem) bool {
	return slices.ContainsFunc(problem.Tests, func(t problems.Test) bool { return t.Unit != nil }) &&
		!slices.ContainsFunc(problem.Tests, func(t problems.Test) bool { return t.Unit == nil && t.Check == nil })
}

// buildParts builds a submission once as a program, and once with each suite, as far as the tests need
// that. The first of those stands for all, so that its failure is a compile error.
func (r *Runner) buildParts(ctx context.Context, problem *problems.Problem, submission *source.Submission, given Source) (program *Program, err error) {
	if !onlyUnitTests(problem) {
		if program, err = r.buildWithIncludes(ctx, problem, submission.Clone(), given); err != nil || !program.Built() {
			return program, err
		}
	}
	used := map[int]bool{}
	for _, test := range problem.Tests {
		if test.Unit != nil {
			used[test.Unit.Suite] = true
		}
	}
	for _, index := range slices.Sorted(maps.Keys(used)) {
		part, err := r.buildSuite(ctx, problem, problem.Suites[index], submission.Clone(), given)
		switch {
		case program == nil && (err != nil || !part.Built()):
			return part, err
		case err != nil:
			return nil, errors.Join(err, program.Close())
		case program == nil:
			program = part
		case program.suites == nil:
			program.suites = map[int]*Program{index: part}
		default:
			program.suites[index] = part
		}
	}
	return program, nil
}

// addSuite returns the suite's files too.
func (r *Runner) addSuite(problem *problems.Problem, suite problems.Suite, submission *source.Submission) ([]lang.File, error) {
	files, err := readAll(suite.Files)
	if err != nil {
		return nil, err
	}
	for i := range files {
		submission.Transcode(&files[i])
	}
	library, err := addIncludes(submission, problem, false)
	if err != nil {
		return nil, err
	}
	submission.Compile(library)
	own, err := r.languagesFor(problem)
	if err != nil {
		return nil, err
	}
	return files, unittests.Add(submission, suite, files, own, r.languages)
}

func (r *Runner) buildSuite(ctx context.Context, problem *problems.Problem, suite problems.Suite, submission *source.Submission, given Source) (*Program, error) {
	files, err := r.addSuite(problem, suite, submission)
	if failure, ok := errors.AsType[*lang.Failure](err); ok {
		return unbuilt(problem, submission, failure.Log), nil
	} else if err != nil {
		return nil, err
	}
	program, err := r.buildRepairing(ctx, problem, submission.WithJars(), given)
	if err == nil && len(suite.Hidden) > 0 {
		program.Build.Log = withoutLinesOf(files, program.Build.Log)
	}
	return program, err
}

// withoutLinesOf takes out of a compiler's messages what it quotes of hidden tests.
func withoutLinesOf(files []lang.File, log string) string {
	secret := map[string]bool{}
	for _, file := range files {
		for line := range strings.Lines(string(file.Content)) {
			secret[strings.Join(strings.Fields(line), " ")] = true
		}
	}
	var kept strings.Builder
	for line := range strings.Lines(log) {
		_, quoted, _ := strings.Cut(line, "|") // after gcc's line number
		if !secret[strings.Join(strings.Fields(line), " ")] && (quoted == "" || !secret[strings.Join(strings.Fields(quoted), " ")]) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
