//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// A launched is a job that a launcher is running.
type launched struct {
	box       *jail
	outlets   []*outlet
	tree      tree
	sent      time.Time
	poller    poller
	ended     bool
	refused   bool          // a process, by the cgroup
	cpuBefore time.Duration // the cgroup's, at the start
}

// wait sleeps on the launcher and not on the pipes, unless one is filling up:
// waking us at every write would cost a program that flushes often its time limit.
func (l *launched) wait(timeout time.Duration) (bool, error) {
	for deadline := time.Now().Add(timeout); timeout > 0; timeout = time.Until(deadline) {
		polls := append(make([]unix.PollFd, 0, 3), unix.PollFd{Fd: int32(l.box.remote.control), Events: unix.POLLIN})
		for _, outlet := range l.outlets {
			if outlet.flowing {
				polls = append(polls, unix.PollFd{Fd: int32(outlet.fd), Events: unix.POLLIN})
			}
		}
		if err := l.poller.poll(polls, timeout); err != nil {
			return false, err
		}
		if l.ended = polls[0].Revents != 0; l.ended {
			l.box.remote.answered = true
			return true, nil
		}
		if err := l.drain(); err != nil {
			return false, err
		}
	}
	return false, nil
}

func (l *launched) drain() (err error) {
	for _, outlet := range l.outlets {
		if failure := outlet.drain(l.box.buffer); err == nil {
			err = failure
		}
	}
	return err
}

func (l *launched) sample() usage {
	reaped := time.Duration(atomic.LoadInt64(&l.box.remote.page.cpuMicros)) * time.Microsecond
	now := l.tree.sample(reaped)
	now.cpu = max(now.cpu, l.cgroupCPU())
	now.processes = l.processes()
	return now
}

// processes counts the one that the cgroup has refused, if it has.
func (l *launched) processes() int {
	if l.refused = l.refused || l.box.cgroup.refusals.rose(); l.refused {
		return l.box.cgroup.processLimit + 1
	}
	return l.tree.threads
}

// cgroupCPU leaves a margin for the launcher's own share.
func (l *launched) cgroupCPU() time.Duration {
	return l.box.cgroup.cpu() - l.cpuBefore - 2*time.Millisecond
}

func (l *launched) finish() (Result, error) {
	defer l.closeOutlets()
	l.poller.close()
	if !l.ended {
		l.tree.search() // For the threads, which leave no trace.
		l.box.remote.stop()
		_ = unix.Kill(l.box.remote.pid, unix.SIGCONT) // At the level None a program can stop it.
	}
	err := l.box.remote.await()
	outOfMemory, processes := l.box.cgroup.oomKills.rose(), l.processes()
	if l.box.host.level == User {
		if err := l.box.sweepSharedFolders(); err != nil {
			return Result{}, err
		}
	}
	if errors.Is(err, errLauncherGone) && outOfMemory {
		// The kernel picked the launcher, as it may when no process owns the memory.
		result := Result{
			Stopped: MemoryLimit, Signal: unix.SIGKILL,
			CPU: l.cgroupCPU(), Wall: time.Since(l.sent), Memory: l.box.cgroup.memoryLimit,
		}
		if err := l.box.restart(); err != nil {
			return Result{}, err
		}
		return result, l.drain()
	}
	if err != nil {
		return Result{}, err
	}
	l.box.renewed = l.box.remote.busy
	page := l.box.remote.page
	result := Result{
		CPU:       max(time.Duration(page.cpuMicros)*time.Microsecond, l.cgroupCPU()),
		Wall:      time.Duration(page.ended.Nano() - page.started.Nano()),
		processes: max(processes, page.lastProcesses),
	}
	if page.peakKiB > page.inherited.Maxrss { // Else the samples must do.
		result.Memory = page.peakKiB << 10
	}
	if status := unix.WaitStatus(page.status); status.Signaled() {
		result.Signal = status.Signal()
	} else {
		result.ExitCode = status.ExitStatus()
	}
	if outOfMemory {
		result.Stopped = MemoryLimit
	}
	return result, l.drain()
}

func (l *launched) closeOutlets() {
	for _, outlet := range l.outlets {
		_ = unix.Close(outlet.fd) // At once, since a user's wide pipes are rationed.
	}
}
