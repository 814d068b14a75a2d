//go:build linux && (amd64 || arm64)

package sandbox

import "golang.org/x/sys/unix"

// spares are the next job's descriptors, made while one runs, when the judge would only wait. None is used twice.
type spares struct {
	inputs  []int
	outlets []spareOutlet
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

func (s *spares) close() {
	for _, fd := range s.inputs {
		_ = unix.Close(fd)
	}
	for _, spare := range s.outlets {
		_, _ = unix.Close(spare.fd), unix.Close(spare.end)
	}
	*s = spares{}
}
