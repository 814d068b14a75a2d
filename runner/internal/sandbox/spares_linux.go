//go:build linux && (amd64 || arm64)

package sandbox

import "golang.org/x/sys/unix"

// spares are the next job's descriptors, made while one runs, when the judge would only wait. None is used twice.
type spares struct {
	inputs  []int
	outlets []spareOutlet
	spent   []int // the last job's, which are closed then too
}

type spareOutlet struct {
	*outlet
	end int
}

func (s *spares) takeInput() (int, error) {
	if len(s.inputs) == 0 {
		return unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	}
	fd := s.inputs[0]
	s.inputs = s.inputs[1:]
	return fd, nil
}

func (s *spares) takeOutlet(guest int) (*outlet, int, error) {
	if len(s.outlets) == 0 {
		return newOutlet(guest)
	}
	taken := s.outlets[0]
	s.outlets = s.outlets[1:]
	return taken.outlet, taken.end, nil
}

// refill leaves its errors to the job that then has to make its own.
func (s *spares) refill(guest int) {
	if fd, err := s.takeInput(); err == nil {
		s.inputs = append(s.inputs, fd)
	}
	for len(s.outlets) < 2 {
		outlet, end, err := newOutlet(guest)
		if err != nil {
			return
		}
		s.outlets = append(s.outlets, spareOutlet{outlet, end})
	}
}

func (s *spares) closeSpent() {
	for _, fd := range s.spent {
		_ = unix.Close(fd)
	}
	s.spent = nil
}

func (s *spares) close() {
	s.spent = append(s.spent, s.inputs...)
	for _, spare := range s.outlets {
		s.spent = append(s.spent, spare.fd, spare.end)
	}
	s.inputs, s.outlets = nil, nil
	s.closeSpent()
}
