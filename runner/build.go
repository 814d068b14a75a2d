package runner

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/sandbox"
	"github.com/judge/judge/runner/internal/source"
)

// A Program is a source that was built for one problem, or that failed to build.
type Program struct {
	Language string
	Build    BuildReport

	problem    *problems.Problem
	submission *source.Submission
	strict     bool
	hidden     []string
	built      *lang.Program // nil after a compile error
	evaluator  evaluator
	suites     map[int]*Program // the builds with unit tests, unless this is one itself
	kept       *keptResults
	reused     bool // its failure to build is a kept one
	// slow is set once the program has run out of time with the machine to itself.
	slow atomic.Bool

	mutex  sync.Mutex
	idle   []*sandbox.Box
	passed map[string]bool // by the name of the test; nil unless the problem has checks
}

// Built reports whether the program can be tested. If not, its verdict is CE.
func (p *Program) Built() bool { return p.built != nil }

// Files returns the contestant's own files that were built, with their names and encodings repaired.
func (p *Program) Files() (files []problems.File) {
	for _, file := range p.submission.Own {
		files = append(files, problems.NewFile(file.Name, file.Content))
	}
	return files
}

// Build compiles a source in the sandbox, or takes it from the cache. A compile
// error is not an error: see [Program.Built]. Close the program when done.
func (r *Runner) Build(ctx context.Context, problem *problems.Problem, source Source) (*Program, error) {
	if err := problem.Validate(); err != nil && !errors.Is(err, problems.ErrIgnorable) {
		return nil, err
	}
	languages, err := r.languagesFor(problem)
	if err != nil {
		return nil, err
	}
	allowed, err := r.AllowedLanguages(problem)
	if err != nil {
		return nil, err
	}
	if source.scope, err = scopeOf(problem, allowed); err != nil {
		return nil, err
	}
	submission, err := source.choose(ctx, languages, problem.Encoding)
	if err != nil {
		return nil, err
	}
	submission.Strict = source.Strict
	submission.Own = slices.Clone(submission.Files)
	if allowed != nil && !slices.Contains(allowed, submission.ID) {
		return unbuilt(problem, submission, refusedLanguage(languages, allowed, submission)), nil
	}
	program, err := r.buildParts(ctx, problem, submission, source)
	if err == nil && !program.Built() && !program.reused {
		err = r.checkToolchain(ctx, program.Language)
	}
	if err != nil {
		return nil, err
	}
	program.strict, program.evaluator = source.Strict, r.newEvaluator(ctx, problem)
	if slices.ContainsFunc(problem.Tests, program.evaluator.waits) {
		program.passed = map[string]bool{}
	}
	// They are built now, since a test holds the slot that a build would wait for.
	for _, h := range program.evaluator.helpers() {
		if _, err := h.program(); err != nil {
			return nil, errors.Join(err, program.Close())
		}
	}
	return program, nil
}

// IsMissingToolchain reports whether an error says that a language is not installed.
func IsMissingToolchain(err error) bool {
	_, missing := errors.AsType[*lang.MissingError](err)
	return missing
}

func (r *Runner) build(ctx context.Context, problem *problems.Problem, submission *source.Submission, hidden []string) (*Program, error) {
	program := unbuilt(problem, submission, "")
	program.hidden = hidden
	toolchain, err := r.builder.Toolchain(ctx, submission.ID, submission.Language)
	if err != nil {
		return nil, err
	}
	program.Build.Toolchain = toolchain.Version
	built, err := r.builder.Build(ctx, &submission.Input, hidden)
	if failure, ok := errors.AsType[*lang.Failure](err); ok {
		program.Build.Log = failure.Log
		return program, nil
	} else if err != nil {
		return nil, err
	}
	program.built, program.Build.Log = built, built.Log
	program.Build.Repairs = append(program.Build.Repairs, built.Repairs...)
	return program, nil
}

func unbuilt(problem *problems.Problem, submission *source.Submission, log string) *Program {
	report := BuildReport{Log: log, Repairs: append([]string{}, submission.Repairs...)}
	return &Program{Language: submission.ID, Build: report, problem: problem, submission: submission, evaluator: comparison{}}
}

// takeBox reuses a box of the same program, which is what makes a test cheap.
func (p *Program) takeBox(s *sandbox.Sandbox) (*sandbox.Box, error) {
	p.mutex.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		box := p.idle[last]
		p.idle = p.idle[:last]
		p.mutex.Unlock()
		return box, nil
	}
	p.mutex.Unlock()
	return p.built.TakeBox(s)
}

func (p *Program) returnBox(box *sandbox.Box) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, box)
}

// Close ends the program's sandboxes and removes its files. No test of it may be running.
func (p *Program) Close() error {
	err := closeAll(p.evaluator.helpers())
	for _, part := range p.suites {
		err = errors.Join(err, part.Close())
	}
	for _, box := range p.idle {
		err = errors.Join(err, box.Close())
	}
	p.idle = nil
	if p.Built() {
		err = errors.Join(err, p.built.Remove())
	}
	return err
}
