//go:build linux && (amd64 || arm64)

package sandbox

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A mark is an argument by which a test finds the processes that it has started.
type mark string

func newMark(t *testing.T) mark {
	m := mark(rand.Text())
	t.Cleanup(func() {
		for _, pid := range m.living(t) {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	})
	return m
}

func (m mark) living(t *testing.T) []int {
	var pids []int
	for _, name := range names(t, "/proc") {
		if pid, err := strconv.Atoi(name); err == nil {
			if line, _ := os.ReadFile("/proc/" + name + "/cmdline"); bytes.Contains(line, []byte(m)) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func TestLeavesNoProcess(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		m := newMark(t)
		try(t, r.box(t, View{}), "reach abandon", string(m)).wantOutput(t, "ready\n")
		if pids := m.living(t); len(pids) > 0 {
			t.Errorf("%v outlived the job", pids)
		}
		args := command(t, "reach abandon", string(m))
		if err := exec.Command(args[0], args[1:]...).Run(); err != nil || len(m.living(t)) != 1 {
			t.Errorf("unguarded, no process was left: %v", err)
		}
	})
}

func TestCancelKillsEverything(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		m := newMark(t)
		if err := runUntilOutput(t, r.box(t, View{}), command(t, "reach abandon-and-stay", string(m))); !errors.Is(err, context.Canceled) {
			t.Errorf("Run = %v", err)
		}
		if pids := m.living(t); len(pids) > 0 {
			t.Errorf("%v outlived the job", pids)
		}
	})
}

func TestKilledLauncherLeavesNoProcess(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		m, box := newMark(t), r.box(t, View{})
		launcher := box.backend.(*jail).remote.pid
		_, err := box.Run(t.Context(), Job{
			Args: command(t, "reach stay-with-child", string(m)), Limits: roomy(),
			Stdout: onOutput(func() { _ = unix.Kill(launcher, unix.SIGKILL) }),
		})
		if !errors.Is(err, errLauncherGone) {
			t.Errorf("Run = %v", err)
		}
		eventually(t, "the job's processes are gone", func() bool { return len(m.living(t)) == 0 })
	})
}

func TestKilledJudge(t *testing.T) {
	for _, level := range []Level{Full, Landlock, None} {
		t.Run(string(level), func(t *testing.T) {
			home := newRig(t, Options{Level: level}).cgroups
			temp, m := privateTemp(t), newMark(t)
			judge := startJudge(t, string(level), command(t, "reach abandon-and-stay", string(m)))

			left := []string{filepath.Join(temp, names(t, temp)[0])}
			for _, pid := range m.living(t) {
				left = append(left, boxCgroups(pid, home)...)
			}
			if (len(left) > 1) != (home != cgroupHome{}) {
				t.Fatalf("with the cgroups %q, the job has %q", home, left)
			}
			sweep := func() (remaining []string) {
				s, err := New(Options{Level: level})
				check(t, err)
				check(t, s.Close())
				return slices.DeleteFunc(slices.Clone(left), func(path string) bool { return !isDir(path) })
			}
			if remaining := sweep(); !slices.Equal(remaining, left) {
				t.Fatalf("of a living judge's %q, only %q remain", left, remaining)
			}
			kill(judge)
			eventually(t, "the job's processes are gone", func() bool { return len(m.living(t)) == 0 })
			eventually(t, fmt.Sprintf("%q are cleared", left), func() bool { return len(sweep()) == 0 })
		})
	}
}

// boxCgroups returns the cgroups of a process that are directly beneath ours.
func boxCgroups(pid int, home cgroupHome) (paths []string) {
	memberships, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cgroup", pid))
	for line := range strings.FieldsSeq(string(memberships)) {
		for _, parent := range []string{home.cpu.path, home.memory.path, home.pids.path} {
			name := filepath.Base(line)
			if path := filepath.Join(parent, name); parent != "" && strings.HasPrefix(name, cgroupPrefix) && isDir(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func TestLeavesNoFiles(t *testing.T) {
	forEach(t, confinements(), func(t *testing.T, r rig) {
		box := r.box(t, View{})
		mode := try(t, box, "files mode .").stdout
		for _, words := range []string{"files create file", "files chmod .", "files lock .", "files nest 300 0", "files nest 0 50"} {
			try(t, box, words)
			try(t, box, "files list .").wantOutput(t, "")
			try(t, box, "files mode .").wantOutput(t, mode)
		}
		for _, dir := range []string{"/tmp", "/dev/shm", ".."} {
			path := dir + "/sandbox-test-" + rand.Text()
			if filepath.IsAbs(path) {
				t.Cleanup(func() { _ = os.Remove(path) })
			}
			try(t, box, "files create", path)
			r.wantUnreadable(t, box, "read", path, "changed")
		}
	})
}

func TestLeavesNoSharedMemory(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		box := r.box(t, View{})
		key := 1 + mathrand.IntN(1<<30)
		if try(t, box, "reach make-segment", strconv.Itoa(key)).Succeeded() {
			t.Cleanup(func() {
				if id, err := unix.SysvShmGet(key, 0, 0); err == nil {
					_, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
				}
			})
		}
		attempt := try(t, box, "reach find-segment", strconv.Itoa(key))
		r.wantOnlyUnguarded(t, "find the last job's segment", attempt.Succeeded(), attempt)
	})
}

func TestRemoveTreeWithFewDescriptors(t *testing.T) {
	dir := openDir(t)
	args := command(t, "files nest 600 20")
	nest := exec.Command(args[0], args[1:]...)
	nest.Dir = dir
	check(t, nest.Run())
	var before unix.Rlimit
	check(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &before))
	check(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: 256, Max: before.Max}))
	defer func() { check(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &before)) }()
	check(t, removeTree(dir))
}

func TestLeaksNothing(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // A finaliser would hide a leak.
	exercise := func(t *testing.T, s *Sandbox) {
		box := newBox(t, s, View{Toolchain: []string{programsDir(t)}})
		try(t, box, "consume nothing")
		runJob(t, box, Job{Args: command(t, "consume print 1 4"), Stdout: capped(10), Files: []File{textFile("a/b", "")}})
		_ = runUntilOutput(t, box, command(t, "reach stay-with-child"))
		_, _ = box.Run(t.Context(), Job{Args: []string{"/missing"}, Limits: roomy()})
	}
	holdings := func() string {
		children, err := filepath.Glob("/proc/self/task/*/children")
		check(t, err)
		for i, path := range children {
			list, _ := os.ReadFile(path)
			children[i] = string(list)
		}
		maps, err := os.ReadFile("/proc/self/maps")
		check(t, err)
		return fmt.Sprintf("%d descriptors, %d shared mappings, the children %q",
			len(names(t, "/proc/self/fd")), bytes.Count(maps, []byte("rw-s")), strings.Join(children, ""))
	}
	t.Run("warm-up", func(t *testing.T) { exercise(t, newDirectSandbox(t)) })
	before := holdings()
	for _, s := range accountings() {
		t.Run(s.name, func(t *testing.T) { exercise(t, newRig(t, s.options).Sandbox) })
	}
	t.Run("direct", func(t *testing.T) { exercise(t, newDirectSandbox(t)) })
	if after := holdings(); after != before {
		t.Errorf("before: %s; after: %s", before, after)
	}
}

// The kernel rations a user's wide pipes, and a class keeps many boxes waiting.
func TestAnIdleBoxHoldsNoWidePipe(t *testing.T) {
	widePipes := func() (count int) {
		for _, name := range names(t, "/proc/self/fd") {
			fd, _ := strconv.Atoi(name)
			if size, err := unix.FcntlInt(uintptr(fd), unix.F_GETPIPE_SZ, 0); err == nil && size == pipeSize {
				count++
			}
		}
		return count
	}
	box := newBox(t, newSandbox(t, Options{}), View{Toolchain: []string{programsDir(t)}})
	before := widePipes()
	for job := range 3 {
		var during int
		runJob(t, box, Job{Args: command(t, "consume nothing"), Meanwhile: func() { during = widePipes() }})
		if after := widePipes(); during != before+2 || after != before {
			t.Errorf("job %d: %d wide pipes before, %d while it ran, and %d after", job, before, during, after)
		}
	}
}

func TestDirectStopsAProgramThatLeftItsGroup(t *testing.T) {
	limits := roomy()
	limits.Wall = 300 * time.Millisecond
	if r := tryWithin(t, newBox(t, newDirectSandbox(t), View{}), limits, "reach leave-group"); r.Stopped != WallLimit || r.Signal != unix.SIGKILL {
		t.Error(r)
	}
}
