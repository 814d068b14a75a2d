//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// While every thread of Go's blocks in a system call, its monitor wakes ten thousand times a second,
// which costs a twentieth of a small machine. So a short wait is hidden from it, and a long one left to its poller.

const briefly = 2 * time.Millisecond

func pollBriefly(polls []unix.PollFd) {
	span := unix.NsecToTimespec(int64(briefly))
	// Whatever goes wrong shows in the wait that follows.
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&polls[0])), uintptr(len(polls)), uintptr(unsafe.Pointer(&span)), 0, 0, 0)
}

// A poller waits for descriptors of which the first is always the same.
type poller struct {
	used  bool
	epoll *os.File // readable when the first is
}

// poll may return early.
func (p *poller) poll(polls []unix.PollFd, timeout time.Duration) error {
	if !p.used {
		p.used = true
		pollBriefly(polls)
		return nil
	}
	if len(polls) > 1 {
		return ppoll(polls, timeout)
	}
	if p.epoll == nil {
		fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
		if err != nil {
			return err
		}
		err = errors.Join(unix.EpollCtl(fd, unix.EPOLL_CTL_ADD, int(polls[0].Fd), &unix.EpollEvent{Events: unix.EPOLLIN}), unix.SetNonblock(fd, true))
		if p.epoll = os.NewFile(uintptr(fd), "epoll"); err != nil {
			return err
		}
	}
	raw, err := p.epoll.SyscallConn()
	if err != nil {
		return err
	}
	if p.epoll.SetReadDeadline(time.Now().Add(timeout)) != nil { // Go's poller has not taken it.
		return ppoll(polls, timeout)
	}
	if err = raw.Read(func(uintptr) bool { return ppoll(polls, 0) != nil || polls[0].Revents != 0 }); errors.Is(err, os.ErrDeadlineExceeded) {
		return ppoll(polls, 0)
	}
	return err
}

func (p *poller) close() { _ = p.epoll.Close() } // It may be nil.

func ppoll(polls []unix.PollFd, timeout time.Duration) error {
	span := unix.NsecToTimespec(int64(timeout))
	if _, err := unix.Ppoll(polls, &span, nil); !errors.Is(err, unix.EINTR) {
		return err
	}
	return nil
}
