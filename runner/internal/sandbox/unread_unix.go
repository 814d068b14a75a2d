//go:build unix

package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// HasUnread reports whether a pipe holds bytes that nobody has read yet.
func HasUnread(pipe *os.File) bool {
	polls := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	_, err := unix.Poll(polls, 0)
	return err == nil && polls[0].Revents&unix.POLLIN != 0
}
