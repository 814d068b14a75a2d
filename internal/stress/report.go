package stress

import (
	"context"

	"github.com/judge/judge/internal/kit"
	"github.com/judge/judge/runner"
)

// A Report is all that a hunt has to tell. It is what "judge stress --json" prints.
type Report struct {
	Schema int  `json:"schema"`
	Found  bool `json:"found"`
	Tried  int  `json:"tried"`
	// Verdict is that on Input. With nothing found it is AC, or CE.
	Verdict  runner.Verdict `json:"verdict"`
	Input    string         `json:"input"`
	Expected string         `json:"expected"`
	Actual   string         `json:"actual"` // its start, if it is long
	Hints    []runner.Hint  `json:"hints"`

	Message   string             `json:"message"`
	Minimal   bool               `json:"minimal"`
	WrongStep *int               `json:"wrong_step"` // of the trace, where the start is 0
	Seed      kit.Seed           `json:"seed"`
	Isolation runner.Isolation   `json:"isolation"`
	Build     runner.BuildReport `json:"build"`
	Saved     string             `json:"saved,omitempty"` // the path of the input

	Smallest *Failure   `json:"-"`
	Trace    []kit.Step `json:"-"`
}

// Report runs the hunt, and explains what it finds.
func (h Hunt) Report(ctx context.Context) (*Report, error) {
	report := &Report{
		Schema: 1, Verdict: runner.Accepted, Hints: []runner.Hint{},
		Seed: h.Seed, Isolation: h.Runner.Isolation(), Build: h.Program.Build,
	}
	if !h.Program.Built() {
		report.Verdict = runner.CompileError
		return report, nil
	}
	outcome, err := h.Run(ctx)
	if report.Tried = outcome.Tried; err != nil || outcome.Smallest == nil {
		return report, err
	}
	smallest := outcome.Smallest
	answer, err := smallest.Test.Answer.Bytes()
	if err != nil {
		return nil, err
	}
	report.Found, report.Minimal, report.Smallest = true, outcome.Minimal, smallest
	report.Verdict, report.Message = smallest.Result.Verdict, smallest.Result.Message
	report.Input, report.Expected, report.Actual = string(smallest.Input), string(answer), smallest.Result.Detail.Output

	var step int
	if report.Trace, step, err = h.FirstWrongStep(ctx, smallest); err != nil {
		return nil, err
	}
	if step != NoStep {
		report.WrongStep = &step
	}
	report.Hints, err = h.Explain(ctx, outcome)
	return report, err
}
