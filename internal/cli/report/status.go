package report

import (
	"fmt"
	"io"
	"sync"

	"github.com/judge/judge/internal/text/escape"
)

// A Status is a line of progress that the next output replaces. Where it is not
// live, as in a log, it shows nothing.
type Status struct {
	Out  io.Writer
	Live bool

	mutex sync.Mutex
	shown bool
	held  bool
}

// Set replaces the line.
func (s *Status) Set(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.Live && !s.held {
		s.show(clip(escape.Line(text), 77) + "…")
	}
}

// Hold replaces the line, and keeps the smaller steps' Set from doing so until Clear.
func (s *Status) Hold(text string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.held = true
	s.show(clip(escape.Line(text), 78))
}

func (s *Status) show(line string) {
	if s.Live {
		fmt.Fprint(s.Out, "\r\x1b[K", line)
		s.shown = true
	}
}

// Clear takes the line away.
func (s *Status) Clear() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.held = false; s.shown {
		fmt.Fprint(s.Out, "\r\x1b[K")
		s.shown = false
	}
}
