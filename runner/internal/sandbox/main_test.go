package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"
)

const mib = 1 << 20

// TestMain lets this binary stand in for a contestant's program, and for a judge that gets killed.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == actorFlag {
		os.Exit(act(os.Args[2], os.Args[3:]))
	}
	if testing.CoverMode() != "" && racing() {
		fmt.Fprintln(os.Stderr, "use -race or -cover, not both: the counters would call the race detector from the launcher, which has none")
		os.Exit(1)
	}
	cleanUp, err := buildPrograms()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer cleanUp()
	m.Run()
}

func racing() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// roomy are limits that no test reaches by accident, however slow the machine.
func roomy() Limits {
	return Limits{
		CPU: time.Minute, Wall: time.Minute, Memory: 1024 * mib, Stack: 8 * mib,
		FileSize: 64 * mib, Disk: 64 * mib, Processes: 64,
	}
}

// A run is a job's result, and what it printed.
type run struct {
	Result
	stdout, stderr string
}

func (r run) String() string {
	return fmt.Sprintf("%+v, stdout %.200q, stderr %.200q", r.Result, r.stdout, r.stderr)
}

// runJob gives a job the limits and sinks that it lacks.
func runJob(t *testing.T, box *Box, job Job) run {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if job.Stdout == nil {
		job.Stdout = &stdout
	}
	if job.Stderr == nil {
		job.Stderr = &stderr
	}
	if job.Limits == (Limits{}) {
		job.Limits = roomy()
	}
	result, err := box.Run(t.Context(), job)
	if err != nil {
		t.Fatalf("%q: %v", job.Args, err)
	}
	return run{result, stdout.String(), stderr.String()}
}

func (r run) wantOutput(t *testing.T, want string) {
	t.Helper()
	if !r.Succeeded() || r.stdout != want {
		t.Errorf("want success and the output %q, got %v", want, r)
	}
}

func (r run) wantStopped(t *testing.T, want Limit) {
	t.Helper()
	if r.Stopped != want {
		t.Errorf("want a stop at limit %d, got %v", want, r)
	}
}

func newSandbox(t *testing.T, options Options) *Sandbox {
	t.Helper()
	s, err := New(options)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// newDirectSandbox is what macOS and Windows get, on any system.
func newDirectSandbox(t *testing.T) *Sandbox {
	t.Helper()
	s := newSandbox(t, Options{Level: None, NoCgroups: true})
	s.host = newDirectHost("", "")
	return s
}

func newBox(t *testing.T, s *Sandbox, view View) *Box {
	t.Helper()
	box, err := s.NewBox(view)
	check(t, err)
	t.Cleanup(func() { check(t, box.Close()) })
	return box
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func executable(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	check(t, err)
	return path
}

func textFile(name, content string) File {
	return File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
}

// eventually waits for what must come, with far more patience than it needs.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

// onOutput calls then whenever the program has printed something.
func onOutput(then func()) io.Writer {
	return writerFunc(func(data []byte) (int, error) { then(); return len(data), nil })
}

func capped(room int) io.Writer {
	return writerFunc(func(data []byte) (int, error) {
		if room -= len(data); room < 0 {
			return 0, ErrOutputLimit
		}
		return len(data), nil
	})
}

// runUntilOutput cancels a job once it has printed something.
func runUntilOutput(t *testing.T, box *Box, args []string) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := box.Run(ctx, Job{Args: args, Stdout: onOutput(cancel), Stderr: io.Discard, Limits: roomy()})
	return err
}
