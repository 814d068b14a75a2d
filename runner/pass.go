package runner

import (
	"io"

	"github.com/judge/judge/problems"
)

// A pass is what one run of a program is given. Most tests have only one.
type pass struct {
	problem  *problems.Problem
	test     problems.Test // after the first pass, with the input that the checker wrote
	earlier  int           // passes of this test
	feedback leftFiles     // from those
	quick    bool          // the program starts without some of its runtime
}

// openInput leaves an input that a checker wrote as it is, to the byte.
func (p pass) openInput() (io.ReadCloser, error) {
	if p.earlier > 0 {
		return p.test.Input.Open()
	}
	return p.problem.OpenInput(p.test)
}

// nextPass returns the pass that the checker asks for, or nil.
func (a *attempt) nextPass() (*pass, error) {
	input, again := a.ruling.left[nextPassFile]
	if !again {
		return nil, nil
	}
	if limit := max(a.problem.Passes, 1); a.earlier+1 >= limit {
		return nil, a.program.checker.broken("asks for pass %d, and the problem allows %d: raise that limit", a.earlier+2, limit)
	}
	next := pass{a.problem, a.test, a.earlier + 1, a.ruling.left, a.quick}
	next.test.Input = problems.NewFile(a.test.Input.Name, input)
	return &next, nil
}
