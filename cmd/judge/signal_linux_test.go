package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// judgeIn prepares the command, in a new folder with a problem called p and a script called solve.
func judgeIn(t *testing.T, script string, args ...string) *exec.Cmd {
	t.Helper()
	dir := t.TempDir()
	check(t, os.Mkdir(dir+"/p", 0o755))
	for name, content := range map[string]string{"p/1.in": strings.Repeat("unread\n", 1<<18), "p/1.ans": "ok", "solve": "#!/bin/sh\n" + script} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	command := exec.CommandContext(t.Context(), "judge", args...)
	command.Dir, command.Env = dir, append(os.Environ(), "JUDGE_CACHE="+dir+"/cache")
	return command
}

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until", what)
		}
	}
}

// sleeping returns a duration for sleep that no other process has, and a count of those that have it.
func sleeping(seconds int) (string, func() int) {
	duration := fmt.Sprintf("%d.%d%d", seconds, os.Getpid(), time.Now().Nanosecond())
	return duration, func() (count int) {
		paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, path := range paths {
			if line, _ := os.ReadFile(path); bytes.HasSuffix(line, []byte(duration+"\x00")) {
				count++
			}
		}
		return count
	}
}

func TestNoProcessOutlivesTheJudge(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		for _, level := range []string{"auto", "none"} {
			t.Run(signal.String()+"/"+level, func(t *testing.T) {
				duration, count := sleeping(70)
				command := judgeIn(t, "setsid sleep "+duration+" & sleep "+duration, "run", "./p", "solve", "--time", "60s", "--sandbox", level)
				check(t, command.Start())
				waitUntil(t, "the program has started", func() bool { return count() == 2 })
				check(t, command.Process.Signal(signal))
				if err := command.Wait(); command.ProcessState.ExitCode() != exitInterrupted || count() != 0 {
					t.Errorf("%v, with %d processes left", err, count())
				}
			})
		}
	}
	t.Run("time-out", func(t *testing.T) {
		duration, count := sleeping(70)
		out, err := judgeIn(t, "setsid sleep "+duration+" & sleep "+duration, "run", "./p", "solve", "--time", "100ms", "--jobs", "1").Output()
		if !bytes.Contains(out, []byte("\nTLE")) || count() != 0 {
			t.Errorf("%v, with %d processes left:\n%s", err, count(), out)
		}
	})
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	command := judgeIn(t, "", "solve", "zuma")
	input, err := command.StdinPipe()
	check(t, err)
	check(t, command.Start())
	// This is more than a pipe holds, so the judge is reading by the time it is written.
	_, err = input.Write(make([]byte, 2<<20))
	check(t, err)
	check(t, command.Process.Signal(os.Interrupt))
	defer time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() }).Stop()
	if err := command.Wait(); command.ProcessState.ExitCode() != exitInterrupted {
		t.Error(err)
	}
}

func TestBrokenPipeToAProgramDoesNotStopTheJudge(t *testing.T) {
	duration, count := sleeping(1)
	command := judgeIn(t, "sleep "+duration+"; echo ok", "run", "./p", "solve", "--time", "60s")
	check(t, command.Start())
	waitUntil(t, "the program has started", func() bool { return count() == 1 })
	check(t, command.Process.Signal(syscall.SIGPIPE))
	check(t, command.Wait())
}

func TestClosedStdoutEndsARunQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	check(t, err)
	defer writer.Close()
	check(t, reader.Close())
	var stderr strings.Builder
	command := judgeIn(t, "sleep 30", "run", "./p", "solve", "--time", "60s", "--sandbox", "none")
	command.Stdout, command.Stderr = writer, &stderr
	if err := command.Run(); command.ProcessState.ExitCode() != exitInterrupted || strings.Contains(stderr.String(), "broken pipe") {
		t.Errorf("%v: %s", err, stderr.String())
	}
}
