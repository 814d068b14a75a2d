package runner

import (
	"context"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/fingerprint"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/source"
	"github.com/judge/judge/runner/internal/unittests"
)

// Fingerprint changes with anything on the runner's side that can change a report on a
// program in a language: its commands, its toolchain, the limits of a build, the isolation.
func (r *Runner) Fingerprint(ctx context.Context, language string) (string, error) {
	return r.builder.Fingerprint(ctx, language, r.languages[language])
}

// FingerprintOn is Fingerprint under a problem's own settings of the language. It also covers the toolchains
// of the problem's checker, interactor, grader and unit tests. It builds nothing, and one that is missing counts as such.
func (r *Runner) FingerprintOn(ctx context.Context, problem *problems.Problem, language string) (string, error) {
	languages, err := r.languagesFor(problem)
	if err != nil {
		return "", err
	}
	allowed, err := r.AllowedLanguages(problem)
	if err != nil {
		return "", err
	}
	var sums []string
	add := func(submission *source.Submission, err error) {
		var key string
		if err == nil {
			key, err = r.builder.BuildKey(ctx, &submission.Input)
		}
		sums = append(sums, fmt.Sprint(key, err))
	}
	empty := func(id string) *source.Submission {
		return &source.Submission{Input: lang.Input{ID: id, Language: languages[id]}}
	}
	add(empty(language), nil)
	for _, suite := range problem.Suites {
		ids := []string{language}
		if suite.Framework == "googletest" { // With it, a program in C is reported as C++.
			ids = unittests.Frameworks()[suite.Framework].Languages
		}
		for _, id := range ids {
			if _, known := languages[id]; !known || allowed != nil && !slices.Contains(allowed, id) {
				continue // No program in it gets as far as the suite.
			}
			add(empty(id), nil)
			withSuite := empty(id)
			_, err := r.addSuite(problem, suite, withSuite)
			add(withSuite.WithJars(), err)
		}
	}
	own := problem.Programs
	helpers := []problems.Program{own.Checker.Program, own.Interactor.Program, own.Grader}
	for _, program := range slices.DeleteFunc(helpers, func(p problems.Program) bool { return p.Name == "" }) {
		add(r.helperSubmission(ctx, program, asTool(problem)))
	}
	return fingerprint.Texts(sums...), ctx.Err()
}
