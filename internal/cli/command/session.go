// Package command does what judge's commands do, given their options: it loads
// a problem, calls the workflow's package, and shows the progress and the result.
package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// MaxJobs bounds the number of tests that run at a time.
const MaxJobs = 1024

// ErrNotAccepted ends a command that has already shown what it found.
var ErrNotAccepted = errors.New("not accepted")

// A Session holds what a command works with. It starts the runner only when something has to run.
type Session struct {
	*Console
	Settings *config.Config
	Overrides
	runner        *runner.Runner
	starting      func() (*runner.Runner, error)
	closePrograms func() error // of the problems in use
}

// Overrides take the place of the settings, where they are not zero.
type Overrides struct {
	Time    units.Duration
	Memory  units.Size
	Jobs    int
	Sandbox runner.Isolation
	// RequireIsolation is for programs that are other people's.
	RequireIsolation bool
}

// NewSession reads the settings at configPath, or else the nearest judge.yaml.
func NewSession(c *Console, configPath string) (*Session, error) {
	settings, err := config.Load(configPath)
	return &Session{Console: c, Settings: settings, closePrograms: func() error { return nil }}, err
}

// Close cleans up after the command.
func (s *Session) Close() error {
	if s.runner == nil && s.starting != nil {
		s.runner, _ = s.starting() // The command ended before it needed one.
	}
	if s.runner == nil {
		return nil
	}
	return errors.Join(s.closePrograms(), s.runner.Close())
}

func (s *Session) runnerConfig() runner.Config {
	options := s.Settings.Runner()
	options.Isolation, options.Jobs = cmp.Or(s.Sandbox, options.Isolation), cmp.Or(s.Jobs, min(options.Jobs, MaxJobs))
	options.Progress, options.RequireIsolation = s.Status.Set, s.RequireIsolation
	return options
}

// expectRunner has the sandbox probed while the problem is read.
func (s *Session) expectRunner() {
	if s.runner == nil && s.starting == nil {
		options := s.runnerConfig()
		starting := sync.OnceValues(func() (*runner.Runner, error) { return runner.New(options) })
		s.starting = starting
		go func() { _, _ = starting() }()
	}
}

func (s *Session) startRunner() (err error) {
	if s.runner != nil {
		return nil
	}
	s.expectRunner()
	s.runner, err = s.starting()
	if s.starting = nil; err == nil && s.runner.Isolation() == runner.None {
		fmt.Fprintln(s.Stderr, "judge: the program is not isolated, so it can do all that you can; judge doctor says why")
	}
	return err
}

// IsolatedRunner is for the commands that judge whatever is sent to them, where nothing excuses a lack of isolation.
func (s *Session) IsolatedRunner(command string) (_ *runner.Runner, err error) {
	options := s.runnerConfig()
	if options.Isolation == runner.None {
		return nil, fault.Inputf("judge %s runs other people's programs, so it refuses to run without isolation: remove --sandbox none, or sandbox: none from judge.yaml", command)
	}
	if options.Isolation == runner.User {
		return nil, fault.Inputf("judge %s runs programs of many people side by side, which the level user does not keep apart: remove --sandbox user, or sandbox: user from judge.yaml", command)
	}
	options.Progress = nil // Their stderr is a log.
	if s.runner, err = runner.New(options); err == nil && s.runner.Isolation() == runner.None {
		return nil, fmt.Errorf("judge %s runs other people's programs, and this machine offers no isolation: judge doctor says why", command)
	}
	return s.runner, err
}

// load gives a problem under the settings and then the overrides.
func (s *Session) load(name string) (*problems.Problem, error) {
	problem, err := s.Settings.Problem(name)
	if err != nil {
		return nil, err
	}
	return s.override(problem), nil
}

func (s *Session) override(problem *problems.Problem) *problems.Problem {
	problem.Limits.Time, problem.Limits.Memory = cmp.Or(s.Time, problem.Limits.Time), cmp.Or(s.Memory, problem.Limits.Memory)
	s.warn(problem.Warnings...)
	return problem
}

// problem loads a problem, with its own programs ready for use until the next is loaded.
func (s *Session) problem(ctx context.Context, name string) (*problems.Problem, error) {
	problem, err := s.load(name)
	if err != nil {
		return nil, err
	}
	err, s.closePrograms = s.closePrograms(), func() error { return nil }
	return problem, cmp.Or(err, s.prepare(ctx, problem))
}

// prepare makes a problem's own programs ready, beside those of the problems that are in use.
func (s *Session) prepare(ctx context.Context, problem *problems.Problem) error {
	mayBorrow := problem.Kit.Reference == nil && len(problem.Examples) > 0
	if problem.Programs.Reference.Name == "" && !mayBorrow && problem.Limits.Time != 0 {
		return nil
	}
	if err := s.startRunner(); err != nil {
		return err
	}
	if err := s.runner.SettleTimeLimit(ctx, problem, s.Status.Set); err != nil {
		return err
	}
	if err := s.learnUnitTests(ctx, problem); err != nil {
		return err
	}
	closeOthers, closeOwn := s.closePrograms, s.runner.LoadPrograms(ctx, problem)
	s.closePrograms = func() error { return errors.Join(closeOthers(), closeOwn()) }
	return nil
}

// useTests replaces a problem's tests, and tells what was passed over among the new ones.
func (s *Session) useTests(problem *problems.Problem, path string) error {
	told := len(problem.Warnings)
	err := problem.UseTests(path)
	s.warn(problem.Warnings[told:]...)
	return err
}

func (s *Session) learnUnitTests(ctx context.Context, problem *problems.Problem) error {
	warned := len(problem.Warnings)
	err := s.runner.LearnUnitTests(ctx, problem)
	s.Status.Clear()
	s.warn(problem.Warnings[warned:]...)
	return err
}

func verdictError(verdict runner.Verdict) error {
	if verdict != runner.Accepted {
		return ErrNotAccepted
	}
	return nil
}
