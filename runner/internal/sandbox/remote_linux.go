//go:build linux && (amd64 || arm64)

package sandbox

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

var errLauncherGone = errors.New("the sandbox's launcher ended unexpectedly")

// A remote is the judge's handle on a launcher.
type remote struct {
	pid      int
	control  int
	memory   []byte
	page     *page
	script   script
	ownPIDs  bool // it is the first process of a pid namespace
	busy     bool // a request awaits its answer
	answered bool // and that is known to be there
}

// startRemote forks a launcher, into new namespaces if flags names any.
func startRemote(flags uintptr) (*remote, error) {
	memory, err := unix.Mmap(-1, 0, int(unsafe.Sizeof(page{})), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, err
	}
	r := &remote{memory: memory, page: (*page)(unsafe.Pointer(&memory[0])), ownPIDs: flags&unix.CLONE_NEWPID != 0}
	r.script.page = r.page
	if err := r.fork(flags); err != nil {
		return nil, errors.Join(err, unix.Munmap(memory))
	}
	_ = unix.Madvise(memory, unix.MADV_DONTFORK) // Or later launchers would keep it alive.
	return r, nil
}

func (r *remote) fork(flags uintptr) error {
	if err := r.page.prepare(); err != nil {
		return err
	}
	sockets, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(sockets[1])

	syscall.ForkLock.Lock()
	defer syscall.ForkLock.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, before unix.Sigset_t
	all.Val[0] = ^uint64(0)
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, &before); err != nil {
		return errors.Join(err, unix.Close(sockets[0]))
	}
	pid := forkLauncher(r.page, flags, uintptr(sockets[1]))
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil) // The same call has just worked.
	if pid < 0 {
		return errors.Join(fmt.Errorf("cannot make the launcher process: %w", unix.Errno(-pid)), unix.Close(sockets[0]))
	}
	r.pid, r.control = pid, sockets[0]
	return nil
}

// prepare fills in all that a launcher needs before its first request.
func (p *page) prepare() error {
	var cookie [8]byte
	_, _ = rand.Read(cookie[:]) // It never fails.
	p.cookie = uintptr(binary.NativeEndian.Uint64(cookie[:]))
	p.pageSize = uintptr(os.Getpagesize())
	p.vector = unix.Iovec{Base: &p.request, Len: 1}
	p.message = unix.Msghdr{Iov: &p.vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&p.rights))}
	p.polls = [2]unix.PollFd{{Fd: signalFD, Events: unix.POLLIN}, {Fd: controlFD, Events: unix.POLLIN}}
	p.childSignal = 1 << (unix.SIGCHLD - 1)
	copy(p.childrenPath[:], "/proc/thread-self/children")
	copy(p.fdsPath[:], "/proc/self/fd")

	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return err
	}
	for line := range bytes.Lines(maps) {
		addresses, rest, _ := bytes.Cut(line, []byte(" "))
		if !bytes.HasPrefix(rest, []byte("rw-p")) || p.rangeCount == maxRanges {
			continue
		}
		lowText, highText, _ := bytes.Cut(addresses, []byte("-"))
		low, lowErr := strconv.ParseUint(string(lowText), 16, 64)
		high, highErr := strconv.ParseUint(string(highText), 16, 64)
		if err := errors.Join(lowErr, highErr); err != nil {
			return err
		}
		p.ranges[p.rangeCount] = addressRange{uintptr(low), uintptr(high)}
		p.rangeCount++
	}
	return nil
}

// newScript waits for the last request's answer, and clears the page for the next.
func (r *remote) newScript() (*script, error) {
	if err := r.await(); err != nil {
		return nil, err
	}
	r.script.reset()
	return &r.script, nil
}

// send makes a request with the script, and does not wait for the answer.
func (r *remote) send(request byte, fds ...int) error {
	if r.script.err != nil {
		return r.script.err
	}
	r.page.cpuMicros, r.page.peakKiB, r.page.ended = 0, 0, unix.Timespec{}
	r.page.ending, r.page.lastProcesses = false, 0
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	err := retry(func() error { return unix.Sendmsg(r.control, []byte{request}, rights, nil, unix.MSG_NOSIGNAL) })
	if err != nil {
		return fmt.Errorf("%w: %w", errLauncherGone, err)
	}
	r.busy = true
	return nil
}

// stop asks for the running program to be killed. A dead launcher shows in await.
func (r *remote) stop() {
	_ = retry(func() error { return unix.Sendmsg(r.control, []byte{requestStop}, nil, nil, unix.MSG_NOSIGNAL) })
}

// await waits for the next answer to the open request, if there is one.
func (r *remote) await() error {
	if !r.busy {
		return nil
	}
	if !r.answered {
		pollBriefly([]unix.PollFd{{Fd: int32(r.control), Events: unix.POLLIN}})
	}
	r.busy, r.answered = false, false
	var answer [1]byte
	var n int
	if err := retry(func() (err error) { n, err = unix.Read(r.control, answer[:]); return err }); err != nil || n == 0 {
		r.killOrphans()
		return errLauncherGone
	}
	if r.busy = answer[0] == answerProgramEnded; r.busy {
		return nil
	}
	return r.script.failure()
}

// killOrphans does the last work of a launcher that was killed during a job.
// In a pid namespace the kernel does, and the id on the page is not one of ours.
func (r *remote) killOrphans() {
	if group := int(r.page.program); !r.ownPIDs && group > 1 {
		_ = unix.Kill(-group, unix.SIGKILL)
	}
}

// call has the launcher itself run the script.
func (r *remote) call() error {
	if err := r.send(requestCalls); err != nil {
		return err
	}
	return r.await()
}

// close ends the launcher, and with it any program.
func (r *remote) close() error {
	// A shutdown also reaches the copies that another fork may hold for a moment.
	_ = unix.Shutdown(r.control, unix.SHUT_RDWR)
	_ = unix.Kill(r.pid, unix.SIGCONT) // At the level None a program can stop it.
	waitErr := retry(func() error { _, err := unix.Wait4(r.pid, nil, 0, nil); return err })
	return errors.Join(waitErr, unix.Close(r.control), unix.Munmap(r.memory))
}

func retry(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
