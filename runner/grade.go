package runner

import (
	"bytes"
	"context"
	"fmt"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
)

// pointsSlack allows for the rounding in a printed score.
const pointsSlack = 1e-6

// Grade scores a built program by its problem's rules. It asks result only
// about the tests that count, so that a caller may run them on demand.
func (r *Runner) Grade(ctx context.Context, program *Program, result func(problems.Test) (TestResult, error)) (problems.Grade, error) {
	problem := program.problem
	grader := r.newHelper(ctx, problem.Programs.Grader, asTool(problem))
	defer grader.close()
	return problem.Grade(problems.Marker{
		Outcome: func(test problems.Test) (problems.Outcome, error) {
			tested, err := result(test)
			return tested.outcome(), err
		},
		Grader: func(args []string, input []byte) ([]byte, error) {
			answer, err := grader.run(ctx, call{args: args, stdin: bytes.NewReader(input)})
			if err == nil && answer.exitCode != 0 {
				err = grader.broken("ended with exit code %d\n%s", answer.exitCode, answer.stderr)
			}
			return answer.stdout, err
		},
	})
}

func (r *Runner) score(ctx context.Context, program *Program, report *Report) error {
	results := map[string][]TestResult{} // A problem that was built in Go may repeat a name.
	for _, result := range report.Tests {
		results[result.Name] = append(results[result.Name], result)
	}
	grade, err := r.Grade(ctx, program, func(test problems.Test) (TestResult, error) {
		named := results[test.Name]
		if len(named) == 0 {
			return TestResult{}, fmt.Errorf("test %s has no result", test.Name)
		} else if len(named) > 1 {
			results[test.Name] = named[1:]
		}
		return named[0], nil
	})
	report.Score = new(units.RoundScore(grade.Score, program.problem.MaxScore()))
	return err
}

// notePoints marks a test that is accepted with a part of its points.
func (t *TestResult) notePoints(problem *problems.Problem, test problems.Test) {
	if t.Verdict != Accepted {
		return
	}
	t.Partial = t.Multiplier != nil && *t.Multiplier < 1
	if points, known := problem.Points(test, t.outcome()); known && points < test.Points-pointsSlack {
		t.Partial, t.Points, t.checkerMessage = true, &points, t.Message
		t.Message = fmt.Sprintf("earns %v of %v points", units.RoundScore(points, test.Points), units.RoundScore(test.Points, test.Points))
	}
}

func (t TestResult) outcome() problems.Outcome {
	outcome := problems.NewOutcome(t.Verdict)
	outcome.Score, outcome.Multiplier = t.Score, t.Multiplier
	return outcome
}
