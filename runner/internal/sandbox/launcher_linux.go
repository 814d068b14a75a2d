//go:build linux && (amd64 || arm64)

package sandbox

// This file is the launcher's side. It runs in a fork of the judge that has one
// thread and, soon, no heap. So nothing here may allocate, grow the stack, use
// a global or call a function that does: hence nosplit and raw system calls.

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The requests that a launcher takes.
const (
	requestCalls   = 'c'
	requestProgram = 'p'
	requestStop    = 's'
)

// A request is answered with its own letter. Where calls follow a program, this answer comes first.
const answerProgramEnded = 'e'

// The launcher's descriptors. It keeps 0, 1 and 2 free, so those that come with
// a request land where the program needs them.
const (
	controlFD = 3
	signalFD  = 4
	rulesetFD = 5
)

const (
	maxCalls   = 4096
	maxRanges  = 512
	maxRetries = 200
	// A goroutine's stack lies in Go's heap. C code, which may fork at any time, has its memory far from there.
	heapReach  = 4 << 30
	everywhere = ^uintptr(0)
)

// A page is the memory that the judge and one launcher share. Only one of them
// writes to it at a time.
type page struct {
	// cookie goes with every call as its sixth argument, and lets it through
	// the seccomp filter that the launcher has in common with the program.
	cookie   uintptr
	pageSize uintptr

	// The calls from next up to count are still to make. The launcher makes those up to countAfter once the program has ended.
	next, count, countAfter int

	failed  int // index of the call that failed with errno
	errno   syscall.Errno
	retries int // left for a program file that is busy
	// programIDOffset, unless 0, is where on the page the calls need the child's id.
	programIDOffset uintptr

	program        int32 // the first process and its group, while any of the job is left
	status         int32
	cpuMicros      int64
	peakKiB        int64
	started, ended unix.Timespec
	ending         bool // the first process has ended, or the judge has asked for a stop
	lastProcesses  int  // reaped since then, so they all lived at that moment
	// inherited has the peak that every program starts from, where the kernel cannot reset it.
	inherited unix.Rusage

	// Room for the launcher's own calls, which has no other.
	request      byte
	message      unix.Msghdr
	vector       unix.Iovec
	rights       [8]uint64
	polls        [2]unix.PollFd
	pause        unix.Timespec
	usage        unix.Rusage
	waitStatus   int32
	childSignal  uint64
	childrenPath [32]byte
	fdsPath      [16]byte
	buffer       [512]byte

	rangeCount int
	ranges     [maxRanges]addressRange
	calls      [maxCalls]call
	data       [1 << 20]byte // what the calls point to
}

type addressRange struct{ low, high uintptr }

type call struct {
	number uintptr
	args   [5]uintptr
}

// vfork returns twice, on one stack. The child must not return from its caller.
// The kernel stores the child's id before either goes on.
//
//go:noescape
func vfork(id *int32) int

// systemCall returns the result, or minus the error number. Unlike the standard
// library's it needs no stack, of which an unoptimised build has none to spare.
func systemCall(number, a, b, c, d, e, f uintptr) int

// forkLauncher returns as systemCall does. It must be called on a locked
// thread, with all signals blocked, and while nobody else forks.
//
//go:nosplit
//go:norace
//go:nocheckptr
func forkLauncher(p *page, flags, control uintptr) int {
	var pid int
	stack := uintptr(unsafe.Pointer(&pid))
	// To share the heap would cost a copy of its page tables, and then a fault at our first write to each page.
	p.advise(unix.MADV_WIPEONFORK, stack, heapReach)
	if pid = p.sys(unix.SYS_CLONE, flags|uintptr(unix.SIGCHLD), 0, 0, 0); pid != 0 {
		p.advise(unix.MADV_KEEPONFORK, stack, heapReach)
		return pid
	}
	p.sys(unix.SYS_DUP3, control, controlFD, 0, 0) // Fails harmlessly if the two are one.
	p.sys(unix.SYS_FCNTL, controlFD, unix.F_SETFD, unix.FD_CLOEXEC, 0)
	if p.closeInheritedFDs() {
		p.advise(unix.MADV_DONTNEED, stack, everywhere)
		p.serve()
	}
	for {
		p.sys(unix.SYS_EXIT_GROUP, 0, 0, 0, 0)
	}
}

// sys is systemCall with the cookie.
//
//go:nosplit
//go:norace
func (p *page) sys(number, a, b, c, d uintptr) int {
	return systemCall(number, a, b, c, d, 0, p.cookie)
}

// closeInheritedFDs closes all above the control socket. Linux before 5.9 has no call for that.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (p *page) closeInheritedFDs() bool {
	const lengthAt, nameAt = 16, 19 // in struct linux_dirent64
	p.sys(unix.SYS_CLOSE, 0, 0, 0, 0)
	if p.sys(unix.SYS_OPENAT, 0, uintptr(unsafe.Pointer(&p.fdsPath)), unix.O_RDONLY, 0) != 0 {
		return false
	}
	for {
		size := p.sys(unix.SYS_GETDENTS64, 0, uintptr(unsafe.Pointer(&p.buffer)), uintptr(len(p.buffer)), 0)
		if size <= 0 {
			return size == 0
		}
		for at := 0; at < size; at += int(p.buffer[at+lengthAt]) {
			fd := uintptr(0)
			for i := at + nameAt; p.buffer[i] >= '0'; i++ {
				fd = fd*10 + uintptr(p.buffer[i]-'0')
			}
			if fd > controlFD {
				p.sys(unix.SYS_CLOSE, fd, 0, 0, 0)
			}
		}
	}
}

// advise applies to the judge's memory within some reach of the stack in use, but for that stack.
//
//go:nosplit
//go:norace
func (p *page) advise(advice, stack, reach uintptr) {
	keepLow := (stack - 2048) &^ (p.pageSize - 1)
	keepHigh := (stack + 2048 + p.pageSize) &^ (p.pageSize - 1)
	for i := 0; i < p.rangeCount; i++ {
		low, high := p.ranges[i].low, p.ranges[i].high
		if max(high, stack)-min(low, stack) > reach {
			continue
		}
		if low < keepLow {
			p.sys(unix.SYS_MADVISE, low, min(high, keepLow)-low, advice, 0)
		}
		if low = max(low, keepHigh); low < high {
			p.sys(unix.SYS_MADVISE, low, high-low, advice, 0)
		}
	}
}

// serve answers requests until the judge is gone.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (p *page) serve() {
	signals := p.sys(unix.SYS_SIGNALFD4, ^uintptr(0), uintptr(unsafe.Pointer(&p.childSignal)), 8, unix.SFD_NONBLOCK)
	p.sys(unix.SYS_DUP3, uintptr(signals), signalFD, unix.O_CLOEXEC, 0)
	p.sys(unix.SYS_FCNTL, signalFD, unix.F_SETFD, unix.FD_CLOEXEC, 0)
	p.closeProgramFDs()
	for {
		p.message.Controllen = uint64(unsafe.Sizeof(p.rights))
		if p.sys(unix.SYS_RECVMSG, controlFD, uintptr(unsafe.Pointer(&p.message)), 0, 0) <= 0 {
			return
		}
		if p.request == requestStop {
			continue // It has done its work by waking supervise, or it came too late.
		}
		if p.request == requestCalls {
			p.makeCalls()
		} else {
			p.supervise()
			p.program = 0
			if p.errno == 0 && p.countAfter > p.count {
				p.buffer[0] = answerProgramEnded
				p.sys(unix.SYS_WRITE, controlFD, uintptr(unsafe.Pointer(&p.buffer)), 1, 0)
				p.next, p.count = p.count, p.countAfter
				p.makeCalls()
			}
		}
		p.sys(unix.SYS_WRITE, controlFD, uintptr(unsafe.Pointer(&p.request)), 1, 0)
	}
}

//go:nosplit
//go:norace
func (p *page) closeProgramFDs() {
	for fd := range uintptr(controlFD) {
		p.sys(unix.SYS_CLOSE, fd, 0, 0, 0)
	}
	p.sys(unix.SYS_CLOSE, rulesetFD, 0, 0, 0)
}

//go:nosplit
//go:norace
//go:nocheckptr
func (p *page) makeCalls() {
	for i := p.next; i < p.count; i++ {
		c := &p.calls[i]
		result := systemCall(c.number, c.args[0], c.args[1], c.args[2], c.args[3], c.args[4], p.cookie)
		if result == -int(unix.ETXTBSY) && p.retries > 0 {
			// Any fork of the judge holds, for a moment, the files that were being written.
			p.retries--
			p.pause.Nsec = 10e6
			p.sys(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&p.pause)), 0, 0, 0)
			i--
		} else if result < 0 {
			p.failed, p.errno = i, syscall.Errno(-result)
			return
		}
	}
}

// spawn is a function of its own, so that the child overwrites no frame but this one.
//
//go:nosplit
//go:norace
//go:nocheckptr
//go:noinline
func (p *page) spawn() int {
	pid := vfork(&p.program)
	if pid == 0 {
		if p.programIDOffset != 0 {
			*(*int32)(unsafe.Add(unsafe.Pointer(p), p.programIDOffset)) = p.program
		}
		p.makeCalls()
		for {
			p.sys(unix.SYS_EXIT_GROUP, 127, 0, 0, 0)
		}
	}
	return pid
}

// supervise runs a program until it ends or the judge speaks, then kills all that is left.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (p *page) supervise() {
	p.sys(unix.SYS_CLOCK_GETTIME, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&p.started)), 0, 0)
	program := p.spawn()
	p.closeProgramFDs()
	if program < 0 {
		p.failed, p.errno = -1, syscall.Errno(-program)
		return
	}
	for p.ended.Sec == 0 && p.ended.Nsec == 0 {
		p.polls[1].Revents = 0
		p.sys(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&p.polls)), 2, 0, 0)
		if !p.reap(program) {
			return
		}
		if p.polls[1].Revents != 0 {
			break
		}
	}
	for p.ending = true; p.reap(program); {
		p.sys(unix.SYS_KILL, uintptr(-program), uintptr(unix.SIGKILL), 0, 0)
		p.killChildren()
		p.pause.Nsec = 10e6
		p.sys(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&p.polls)), 1, uintptr(unsafe.Pointer(&p.pause)), 0)
	}
}

// reap accounts for the children that have ended, and reports whether any is left.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (p *page) reap(program int) bool {
	p.sys(unix.SYS_READ, signalFD, uintptr(unsafe.Pointer(&p.buffer)), uintptr(len(p.buffer)), 0)
	// The bound lets a stop through even if orphans end as fast as they are reaped.
	for range 64 {
		pid := p.sys(unix.SYS_WAIT4, ^uintptr(0), uintptr(unsafe.Pointer(&p.waitStatus)),
			unix.WNOHANG|unix.WALL, uintptr(unsafe.Pointer(&p.usage)))
		if pid <= 0 {
			return pid == 0
		}
		p.cpuMicros += (p.usage.Utime.Sec+p.usage.Stime.Sec)*1e6 + p.usage.Utime.Usec + p.usage.Stime.Usec
		p.peakKiB = max(p.peakKiB, p.usage.Maxrss)
		if pid == program {
			p.status, p.ending = p.waitStatus, true
			p.sys(unix.SYS_CLOCK_GETTIME, unix.CLOCK_MONOTONIC, uintptr(unsafe.Pointer(&p.ended)), 0, 0)
		}
		if p.ending {
			p.lastProcesses++
		}
	}
	p.sys(unix.SYS_KILL, uintptr(p.sys(unix.SYS_GETPID, 0, 0, 0, 0)), uintptr(unix.SIGCHLD), 0, 0)
	return true
}

// killChildren reaches the processes that left the program's group, which only
// the level None allows. Their own children become ours, for the next round.
//
//go:nosplit
//go:norace
//go:nocheckptr
func (p *page) killChildren() {
	fd := p.sys(unix.SYS_OPENAT, 0, uintptr(unsafe.Pointer(&p.childrenPath)), unix.O_RDONLY, 0)
	if fd < 0 {
		return
	}
	size := p.sys(unix.SYS_READ, uintptr(fd), uintptr(unsafe.Pointer(&p.buffer)), uintptr(len(p.buffer)), 0)
	p.sys(unix.SYS_CLOSE, uintptr(fd), 0, 0, 0)
	pid := uintptr(0)
	for i := 0; i < size && i < len(p.buffer); i++ {
		if p.buffer[i] != ' ' {
			pid = pid*10 + uintptr(p.buffer[i]-'0')
		} else if pid != 0 {
			p.sys(unix.SYS_KILL, pid, uintptr(unix.SIGKILL), 0, 0)
			pid = 0
		}
	}
}
