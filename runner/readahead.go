package runner

import (
	"io"
	"sync/atomic"

	"github.com/judge/judge/problems"
)

// A readAhead reads the next test's input, if that is short, while a test runs and the judge would only wait.
type readAhead struct {
	tests []problems.Test
	held  atomic.Pointer[heldInput]
}

type heldInput struct {
	index   int
	content []byte
}

// read leaves an error to the test itself.
func (r *readAhead) read(index int) {
	if held := r.held.Load(); index >= len(r.tests) || held != nil && held.index == index {
		return
	}
	if input := r.tests[index].Input; input.Open != nil && input.Size <= keptText {
		if content, whole := readShort(input.Open); whole {
			r.held.Store(&heldInput{index, content})
		}
	}
}

// take returns some of the tests.
func (r *readAhead) take(from, to int) []problems.Test {
	held := r.held.Load()
	if held == nil || held.index != from || to != from+1 {
		return r.tests[from:to]
	}
	test := r.tests[from]
	test.Input.Open = problems.NewFile(test.Input.Name, held.content).Open
	return []problems.Test{test}
}

func readShort(open func() (io.ReadCloser, error)) (content []byte, whole bool) {
	file, err := open()
	if err != nil {
		return nil, false
	}
	defer file.Close()
	content, err = io.ReadAll(io.LimitReader(file, keptText+1))
	return content, err == nil && len(content) <= keptText
}
