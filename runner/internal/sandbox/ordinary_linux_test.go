//go:build linux && (amd64 || arm64)

package sandbox

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/tools/testenv"
)

func TestOrdinaryProgramsWork(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		box := r.box(t, View{})
		try(t, box, "ordinary threads").wantOutput(t, "0246")
		try(t, box, "ordinary socket-pair").wantOutput(t, "child")
		try(t, box, "ordinary shell", "echo text > file; cat file | cat; pwd").wantOutput(t, "text\n"+box.Folder()+"\n")
		for _, verb := range []string{"named-streams", "map-input"} {
			runJob(t, box, Job{Args: command(t, "ordinary "+verb), Stdin: strings.NewReader("input")}).wantOutput(t, "input")
		}
		runJob(t, box, Job{Args: command(t, "consume nothing"), Stdin: bytes.NewReader(make([]byte, 2*mib))}).wantOutput(t, "")
		runJob(t, box, Job{
			Args:  command(t, "ordinary shell", "echo more >> a/b/file; cat link"),
			Files: []File{textFile("a/b/file", "text "), {Name: "link", Target: "a/b/file"}},
		}).wantOutput(t, "text more\n")

		var merged bytes.Buffer
		_, err := box.Run(t.Context(), Job{Args: command(t, "ordinary interleave"), Stdout: &merged, Limits: roomy()})
		if err != nil || merged.String() != "abc" {
			t.Errorf("merged log %q, %v", &merged, err)
		}
	})
}

func TestCaveatsAreTrue(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		box := r.box(t, View{})
		caveats := strings.Join(r.Abilities().Caveats, "\n")
		for caveat, args := range map[string][]string{
			"no other single one":    {"kill-child"},
			"cannot move a file":     {"move"},
			"can read /proc/self":    {"shell", "cat /proc/self/stat"},
			"chmod has no effect":    {"shell", "echo > file; chmod 755 file; test -x file"},
			"only in its own folder": {"shell", "file=$(mktemp /dev/shm/sandbox-test-XXXXXX) && rm $file"},
		} {
			if got := try(t, box, "ordinary", args...); got.Succeeded() == strings.Contains(caveats, caveat) {
				t.Errorf("%q: %v, with the caveats\n%s", args, got, caveats)
			}
		}
	})
}

func TestHowAProgramEnded(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		box := r.box(t, View{})
		if got := try(t, box, "ordinary exit 127"); got.ExitCode != 127 || got.Signal != 0 || got.Stopped != NoLimit {
			t.Error(got)
		}
		if got := try(t, box, "ordinary abort"); got.Signal != unix.SIGABRT || got.Stopped != NoLimit {
			t.Error(got)
		}
		if files, err := box.List("."); err != nil || len(files) > 0 {
			t.Errorf("the crash left %v, %v", files, err)
		}
	})
}

func TestStackIsAsLargeAsAsked(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		if r.hardLimits[unix.RLIMIT_STACK] < 64*mib {
			testenv.Missing(t, "a hard stack limit of 64 MiB")
		}
		box := r.box(t, View{})
		tryWithin(t, box, limited(func(l *Limits) { l.Stack = 64 * mib }), "ordinary recurse 20").wantOutput(t, "")
		if got := try(t, box, "ordinary recurse 20"); got.Signal != unix.SIGSEGV {
			t.Error(got)
		}
	})
}

func TestToolchainBehindALink(t *testing.T) {
	forEach(t, confinements(), func(t *testing.T, r rig) {
		dir := openDir(t)
		openFile(t, dir, "versions/1/tool", "public")
		check(t, os.Symlink("versions/1", dir+"/current"))
		try(t, r.box(t, View{Toolchain: []string{dir + "/current"}}), "files read", dir+"/current/tool").wantOutput(t, "public")
	})
}

func TestMissingMount(t *testing.T) {
	forEach(t, confinements(), func(t *testing.T, r rig) {
		if _, err := r.NewBox(View{Mounts: []Mount{{Name: "kit", Dir: openDir(t) + "/missing"}}}); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("NewBox = %v", err)
		}
	})
}

func TestStartError(t *testing.T) {
	forEach(t, withUser(confinements()), func(t *testing.T, r rig) {
		dir := openDir(t)
		text, garbage := openFile(t, dir, "text", "text"), openFile(t, dir, "garbage", "text")
		check(t, os.Chmod(garbage, 0o755))
		box := r.box(t, View{Toolchain: []string{dir}})
		for path, want := range map[string]error{dir + "/missing": unix.ENOENT, text: unix.EACCES, garbage: unix.ENOEXEC} {
			// Each finds its folder empty, or its file could not be placed.
			_, err := box.Run(t.Context(), Job{Args: []string{path}, Files: []File{textFile("input", "")}, Limits: roomy()})
			if _, ok := errors.AsType[*StartError](err); !ok || !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", path, err, want)
			}
		}
	})
}

func TestWaitsForAProgramThatIsStillOpen(t *testing.T) {
	path := filepath.Join(openDir(t), "program")
	file := copyProgram(t, command(t, "consume")[0], path)
	box := newRig(t, Options{}).box(t, View{Toolchain: []string{path}})
	time.AfterFunc(50*time.Millisecond, func() { _ = file.Close() })
	runJob(t, box, Job{Args: []string{path, "nothing"}}).wantOutput(t, "")
}

func TestBoxesRunSideBySide(t *testing.T) {
	forEach(t, accountings(), func(t *testing.T, r rig) {
		var workers sync.WaitGroup
		defer workers.Wait()
		for _, input := range []string{"a", "b", "c"} {
			workers.Go(func() {
				t.Run(input, func(t *testing.T) {
					box := r.box(t, View{})
					for range 10 {
						runJob(t, box, Job{Args: command(t, "files read file"), Files: []File{textFile("file", input)}}).wantOutput(t, input)
					}
				})
			})
		}
	})
}
