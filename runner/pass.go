package runner

import (
	"context"
	"fmt"
	"io"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/sandbox"
)

// A pass is what one run of a program is given. Most tests have only one.
type pass struct {
	problem  *problems.Problem
	test     problems.Test // after the first pass, with the input that the checker wrote
	earlier  int           // passes of this test
	feedback leftFiles     // from those
	answer   []byte        // if it has been read already
}

// openInput leaves an input that a checker wrote as it is, to the byte.
func (p pass) openInput() (io.ReadCloser, error) {
	if p.earlier > 0 {
		return p.test.Input.Open()
	}
	return p.problem.OpenInput(p.test)
}

// runPasses judges the batch's one test, for as long as judge returns a next pass.
// The figures are the highest of any pass.
func (b batch) runPasses(ctx context.Context, judge func(*attempt) (TestResult, *pass, error)) ([]TestResult, error) {
	var result TestResult
	var peak sandbox.Result
	for next := (&pass{problem: b.problem(), test: b.tests[0]}); next != nil; {
		current := *next
		facts, err := b.withAttempt(ctx, current, func(a *attempt) (err error) {
			result, next, err = judge(a)
			return err
		})
		if err != nil {
			return nil, err
		}
		if result.Verdict != Accepted && current.problem.Passes > 1 {
			result.Message = fmt.Sprintf("in pass %d: %s", current.earlier+1, result.Message)
		}
		result.run = facts
		peak.CPU, peak.Wall, peak.Memory = max(peak.CPU, facts.CPU), max(peak.Wall, facts.Wall), max(peak.Memory, facts.Memory)
	}
	result.CPUms, result.Wallms, result.MemoryKiB = milliseconds(peak.CPU), milliseconds(peak.Wall), peak.Memory>>10
	return []TestResult{result}, nil
}

// nextPass returns the pass that a ruling of the checker asks for, or nil.
func (c *checker) nextPass(p pass, r ruling) (*pass, error) {
	input, again := r.left[nextPassFile]
	if !again {
		return nil, nil
	}
	if limit := max(p.problem.Passes, 1); p.earlier+1 >= limit {
		return nil, c.helper.broken("asks for pass %d, and the problem allows %d: raise that limit", p.earlier+2, limit)
	}
	next := pass{problem: p.problem, test: p.test, earlier: p.earlier + 1, feedback: r.left}
	next.test.Input = problems.NewFile(p.test.Input.Name, input)
	return &next, nil
}
