package report

import (
	"fmt"
	"io"
	"sync"
)

// A Status is a line of progress that the next output replaces. Where it is not
// live, as in a log, it shows nothing.
type Status struct {
	Out  io.Writer
	Live bool

	mutex sync.Mutex
	shown bool
}

// Set replaces the line.
func (s *Status) Set(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.Live {
		fmt.Fprintf(s.Out, "\r\x1b[K%s…", clip(oneLine(text), 77))
		s.shown = true
	}
}

// Clear takes the line away.
func (s *Status) Clear() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.shown {
		fmt.Fprint(s.Out, "\r\x1b[K")
		s.shown = false
	}
}
