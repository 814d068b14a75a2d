//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// currentDir is AT_FDCWD as an argument.
const currentDir = ^uintptr(-unix.AT_FDCWD - 1)

// A script is the list of system calls on a page, as the judge writes it.
type script struct {
	page     *page
	purposes []string
	used     int // bytes of page.data
	err      error
}

func (s *script) reset() {
	s.purposes, s.used, s.err = s.purposes[:0], 0, nil
	s.page.next, s.page.count, s.page.countAfter = 0, 0, 0
	s.page.errno, s.page.programIDOffset, s.page.retries = 0, 0, maxRetries
}

// afterProgram leaves the calls that are added in it to the launcher, for when the program has ended.
func (s *script) afterProgram(add func()) {
	programs := s.page.count
	add()
	s.page.count, s.page.countAfter = programs, s.page.count
}

// add appends a call. Its purpose completes "cannot …".
func (s *script) add(purpose string, number uintptr, args ...uintptr) {
	if s.page.count == maxCalls {
		s.err = errors.New("too many paths to show to the program")
		return
	}
	c := call{number: number}
	copy(c.args[:], args)
	s.page.calls[s.page.count] = c
	s.page.count++
	s.purposes = append(s.purposes, purpose)
}

// failure describes the call that failed, if one did.
func (s *script) failure() error {
	switch p := s.page; {
	case p.errno == 0:
		return nil
	case p.failed < 0:
		return fmt.Errorf("cannot make a process: %w", p.errno)
	case p.calls[p.failed].number == unix.SYS_EXECVE:
		return &StartError{p.errno}
	default:
		return fmt.Errorf("cannot %s: %w", s.purposes[p.failed], p.errno)
	}
}

// reserve returns zeroed, aligned room on the page.
func (s *script) reserve(size int) []byte {
	if s.used+size > len(s.page.data) {
		s.err = errors.New("the command line is too long")
		return make([]byte, size)
	}
	room := s.page.data[s.used : s.used+size]
	s.used += (size + 7) &^ 7
	clear(room)
	return room
}

// text copies a C string to the page and returns its address.
func (s *script) text(text string) uintptr {
	if strings.IndexByte(text, 0) >= 0 {
		s.err = fmt.Errorf("%q holds a NUL byte", text)
	}
	room := s.reserve(len(text) + 1)
	copy(room, text)
	return uintptr(unsafe.Pointer(&room[0]))
}

// texts copies an array like argv to the page and returns its address.
func (s *script) texts(texts []string) uintptr {
	addresses := make([]uintptr, len(texts)+1)
	for i, text := range texts {
		addresses[i] = s.text(text)
	}
	return store(s, addresses...)
}

// store copies values that hold no Go pointers to the page and returns their address.
func store[T any](s *script, values ...T) uintptr {
	size := len(values) * int(unsafe.Sizeof(values[0]))
	room := s.reserve(size)
	copy(room, unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	return uintptr(unsafe.Pointer(&room[0]))
}

// writeFile is for the launcher itself, where a new descriptor is 0.
func (s *script) writeFile(purpose, path, content string) {
	s.add(purpose, unix.SYS_OPENAT, currentDir, s.text(path), unix.O_WRONLY)
	s.add(purpose, unix.SYS_WRITE, 0, s.text(content), uintptr(len(content)))
	s.add(purpose, unix.SYS_CLOSE, 0)
}
