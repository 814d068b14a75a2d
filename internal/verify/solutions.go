package verify

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/judge/judge/internal/suggest"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

// A Solution is how an example did.
type Solution struct {
	Name     string         `json:"name"`
	Promised runner.Verdict `json:"promised"` // by its folder
	Verdict  runner.Verdict `json:"verdict"`  // SKIP if its language is not installed
	// Groups has the verdict on each of the report's groups.
	Groups    []runner.Verdict `json:"groups"`
	SlowestMs float64          `json:"slowest_cpu_ms"`
	Message   string           `json:"message,omitempty"`
}

// anyFailure is the promise of a solution that fails some test, in whatever way.
const anyFailure runner.Verdict = "not AC"

// keepsPromise lets a passed limit of memory or output count as a run-time error, as packages do.
func (s Solution) keepsPromise() bool {
	switch s.Verdict {
	case s.Promised:
		return true
	case runner.MemoryLimitExceeded, runner.OutputLimitExceeded:
		return s.Promised == anyFailure || s.Promised == runner.RuntimeError
	case runner.WrongAnswer, runner.TimeLimitExceeded, runner.RuntimeError:
		return s.Promised == anyFailure
	}
	return false
}

func verdictsByFolder() map[string]runner.Verdict {
	return map[string]runner.Verdict{
		"accepted": runner.Accepted, "wrong_answer": runner.WrongAnswer, "time_limit_exceeded": runner.TimeLimitExceeded,
		"memory_limit_exceeded": runner.MemoryLimitExceeded, "output_limit_exceeded": runner.OutputLimitExceeded,
		"run_time_error": runner.RuntimeError, "compile_error": runner.CompileError,
		"run_time_exception": runner.RuntimeError, "runtime_error": runner.RuntimeError,
		"rejected": anyFailure, "partially_accepted": anyFailure,
	}
}

func (v verifier) judgeSolutions(ctx context.Context, groups []string) []Solution {
	solutions := []Solution{}
	for _, example := range v.problem.Examples {
		v.progress("judging " + example.Name)
		s := Solution{Name: example.Name, Promised: verdictsByFolder()[path.Dir(example.Name)], Groups: []runner.Verdict{}}
		if err := v.judge(ctx, example, groups, &s); runner.IsMissingToolchain(err) || errors.Is(err, problems.ErrInput) {
			s.Verdict, s.Message = runner.Skipped, err.Error()
		} else if err != nil {
			s.Verdict, s.Message = runner.JudgeError, err.Error()
		}
		solutions = append(solutions, s)
	}
	return solutions
}

func (v verifier) judge(ctx context.Context, example problems.Example, groups []string, s *Solution) error {
	source, err := runner.NewSource(example.Files()...)
	if err != nil {
		return err
	}
	program, err := v.runner.Build(ctx, v.problem, source)
	if err != nil {
		return err
	}
	defer program.Close()
	if !program.Built() {
		s.Verdict, s.Message = runner.CompileError, program.Build.Log
		return nil
	}
	s.Verdict = runner.Accepted
	for _, group := range groups {
		failure, err := v.firstFailure(ctx, program, group, s)
		if err != nil {
			return err
		}
		if s.Groups = append(s.Groups, failure.Verdict); s.Verdict == runner.Accepted && failure.Verdict != runner.Accepted {
			s.Verdict, s.Message = failure.Verdict, failure.Name+": "+failure.Message
		}
	}
	return nil
}

// firstFailure leaves out the rest of a group after it, which could be many time-outs.
func (v verifier) firstFailure(ctx context.Context, program *runner.Program, group string, s *Solution) (runner.TestResult, error) {
	tests := slices.DeleteFunc(slices.Clone(v.problem.Tests), func(t problems.Test) bool { return t.Group != group })
	for batch := range slices.Chunk(tests, 2*v.runner.Jobs()) {
		results, err := v.runner.TestAll(ctx, program, batch)
		if err != nil {
			return runner.TestResult{}, err
		}
		for _, result := range results {
			s.SlowestMs = max(s.SlowestMs, result.CPUms)
		}
		if failure := (&runner.Report{Tests: results}).FirstFailure(); failure != nil {
			return *failure, nil
		}
	}
	return runner.TestResult{Verdict: runner.Accepted}, nil
}

func promises(solutions []Solution) Check {
	var faults []string
	judged := 0
	for _, s := range solutions {
		switch folder := path.Dir(s.Name); {
		case s.Promised == "":
			faults = append(faults, fmt.Sprintf("%s: the folder %q promises no verdict; %s", s.Name, folder, suggest.Among(folder, slices.Sorted(maps.Keys(verdictsByFolder())))))
		case s.Verdict == runner.Skipped:
		case s.keepsPromise():
			judged++
		case s.Verdict == runner.Accepted:
			faults = append(faults, fmt.Sprintf("%s should get %s, and passes every test: add one that it fails, as judge gen --against finds it", s.Name, s.Promised))
		default:
			faults = append(faults, fmt.Sprintf("%s should get %s, and gets %s: %s", s.Name, s.Promised, s.Verdict, s.Message))
		}
	}
	if judged == 0 && faults == nil {
		return skipped("solutions", "none in solutions/VERDICT/, or none whose language is installed")
	}
	return outcome("solutions", fmt.Sprintf("promised verdicts: %d of %s, and %d skipped", judged, units.Count(len(solutions), "solution"), len(solutions)-judged), faults)
}

// timeLimit wants room for a slower machine, and no luck on a faster one.
func timeLimit(limit problems.Duration, solutions []Solution) Check {
	var faults []string
	var slowest units.Duration
	accepted := false
	for _, s := range solutions {
		switch used := units.Duration(s.SlowestMs * float64(time.Millisecond)); {
		case s.Verdict != s.Promised:
		case s.Verdict == runner.Accepted:
			if accepted, slowest = true, max(slowest, used); 2*used > limit {
				faults = append(faults, fmt.Sprintf("%s takes %s, more than half the limit of %s: raise the limit", s.Name, used, limit))
			}
		case s.Verdict == runner.TimeLimitExceeded && limit < used && used < limit+limit/5:
			faults = append(faults, fmt.Sprintf("%s takes only %s, so a faster machine would pass it: lower the limit of %s, or add a larger test", s.Name, used, limit))
		}
	}
	if !accepted && faults == nil {
		return skipped("time-limit", "no accepted solution was judged")
	}
	return outcome("time-limit", fmt.Sprintf("the slowest accepted run takes %s of %s", slowest, limit), faults)
}
