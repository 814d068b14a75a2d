package sandbox

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"
)

// A View is what the programs of a box may read, besides the system's own
// programs and libraries and their folder.
type View struct {
	Toolchain []string // host paths, shown where they are
	Mounts    []Mount  // host folders, shown where Box.Path says
	Hidden    []string // host paths to keep out of sight even inside the above; User refuses one that is open
}

// A Mount shows a host folder, read-only. Under root, programs run as another
// user, so all that is in it must be readable by everyone.
type Mount struct{ Name, Dir string }

// A Job is one run of a program.
type Job struct {
	Args   []string // the first is a path: it is not looked up
	Env    []string // the whole environment
	Files  []File   // what the folder holds at the start
	Stdin  io.Reader
	Stdout io.Writer // may return ErrOutputLimit
	Stderr io.Writer // likewise, maybe at the same time; if nil, stderr shares the pipe of stdout
	Limits Limits
	// Wire, if set, takes the place of Stdin and Stdout. Stderr must then be set.
	Wire *Wire
	// Meanwhile, if set, is called once the job has started. It must take no time to speak of, since nothing watches the job until then.
	Meanwhile func()
}

// A Wire is two pipe ends that join a job to another. They stay the caller's to close.
type Wire struct {
	In, Out *os.File
	// Started, if set, is called once the job has its own copies of the two.
	Started func()
}

// A File is placed in a job's folder: with the content that Open gives, or else
// as a symbolic link to Target.
type File struct {
	Name   string // relative, with slashes
	Open   func() (io.ReadCloser, error)
	Target string
}

// ErrOutputLimit, from a job's Stdout or Stderr, stops the job at [OutputLimit].
var ErrOutputLimit = errors.New("too much output")

// Limits bound a job's whole process tree. All must be set.
type Limits struct {
	CPU       time.Duration
	Wall      time.Duration // not counting time spent waiting for a busy host
	Memory    int64         // resident bytes
	Stack     int64
	FileSize  int64 // bytes in any one file that the job writes
	Disk      int64 // bytes in the folder, with those of Job.Files
	Processes int   // threads count too
	// Lax limits are looked at less often. They suit a job for which only the host is to be protected.
	Lax bool
}

func (l Limits) allSet() bool {
	return min(int64(l.CPU), int64(l.Wall), l.Memory, l.Stack, l.FileSize, l.Disk, int64(l.Processes)) > 0
}

// processBackstop is where the system refuses more processes. It lies above the
// limit, or a program that ignores a refusal would never be seen to pass that.
func (l Limits) processBackstop() int { return l.Processes + l.Processes/8 + 1 }

// A Limit names the reason for which a job was stopped.
type Limit int

// The limits. Starvation is the host's fault: the job could not get its CPU
// time within patience times its wall limit.
const (
	NoLimit Limit = iota
	CPULimit
	WallLimit
	MemoryLimit
	OutputLimit
	DiskLimit
	ProcessLimit
	Starvation
)

// A Result is how a job ended. A job can pass a limit and end before it is
// stopped, so compare the figures with the limits too.
type Result struct {
	Stopped  Limit
	ExitCode int
	Signal   syscall.Signal // what ended the first process, or 0
	CPU      time.Duration
	Wall     time.Duration
	Waited   time.Duration // the part of Wall in which the host kept the job waiting
	Memory   int64         // peak resident bytes

	processes int // as many as the job is known to have had at once
}

// Succeeded reports whether the job ended by itself, with exit code 0.
func (r Result) Succeeded() bool {
	return r.Stopped == NoLimit && r.Signal == 0 && r.ExitCode == 0
}

// A StartError says that the system refused to execute the program's file.
type StartError struct{ Err error }

func (e *StartError) Error() string { return "cannot start the program: " + e.Err.Error() }
func (e *StartError) Unwrap() error { return e.Err }
