package lang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/runner/internal/sandbox"
)

const (
	// tempFolder is a build's home. All else in its folder becomes the program.
	tempFolder     = ".tmp"
	buildProcesses = 256
)

// A buildBox is a box in which one toolchain's commands run.
type buildBox struct {
	box       *sandbox.Box
	acquire   func(context.Context) (release func(), err error)
	toolchain *Toolchain
	settings  []Setting
	limits    BuildLimits
	values    values
	log       buildLog
}

func (b *Builder) newBuildBox(l Language, toolchain *Toolchain, view sandbox.View, limits BuildLimits) (*buildBox, error) {
	box, err := b.sandbox.NewBox(view)
	if err != nil {
		return nil, err
	}
	return &buildBox{box: box, acquire: b.options.Acquire, toolchain: toolchain, settings: l.BuildEnv, limits: limits, values: values{
		"exe": {ProgramName()}, "dir": {box.Folder()}, "stack_flag": stackFlag(),
	}}, nil
}

// stackFlag is for systems where the linker, and no limit, sets the size of the stack.
func stackFlag() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"-Wl,--stack,536870912"}
	case "darwin":
		return []string{"-Wl,-stack_size,0x20000000"}
	}
	return nil
}

func (b *Builder) compile(ctx context.Context, s *Input, toolchain *Toolchain, view sandbox.View, prepared preparedFolder) (_ build, err error) {
	view.Mounts = prepared.mounts()
	w, err := b.newBuildBox(s.Language, toolchain, view, b.options.Limits)
	if err != nil {
		return build{}, err
	}
	defer func() { err = errors.Join(err, w.box.Close()) }()
	return w.compile(ctx, s, prepared)
}

// compileInOwnBox leaves the box to the program's tests, as one test leaves it to the next. Only at the
// level Full is a mount the folder itself, which is still empty during the build.
func (b *Builder) compileInOwnBox(ctx context.Context, s *Input, toolchain *Toolchain, program *Program) (build, error) {
	if b.sandbox.Abilities().Level != sandbox.Full {
		return b.compile(ctx, s, toolchain, program.buildView(), preparedFolder{})
	}
	w, err := b.newBuildBox(s.Language, toolchain, program.View, b.options.Limits)
	if err != nil {
		return build{}, err
	}
	built, err := w.compile(ctx, s, preparedFolder{})
	if err != nil || !program.box.CompareAndSwap(nil, w.box) {
		return built, errors.Join(err, w.box.Close())
	}
	return built, nil
}

func (w *buildBox) compile(ctx context.Context, s *Input, prepared preparedFolder) (build, error) {
	preparedPath, links, err := prepared.inside(w.box)
	if err != nil {
		return build{}, err
	}
	w.values["prepared"], w.values["main"], w.values["sources"] = []string{preparedPath}, []string{s.Main}, s.Sources
	maps.Copy(w.values, w.toolchain.values)
	w.values["package"] = slices.DeleteFunc(slices.Clone(s.Sources), func(name string) bool { return path.Dir(name) != path.Dir(s.Main) })

	files := s.Files
	for _, command := range s.Language.Build {
		rounds := []string{s.Main}
		if command.Uses("source") {
			rounds = s.Sources
		}
		for _, source := range rounds {
			if w.values["source"] = []string{source}; len(w.values.expand(command...)) == 0 {
				continue
			}
			if err := w.run(ctx, command, files, links); err != nil {
				return build{}, err
			}
			if files, err = w.collect(); err != nil {
				return build{}, err
			}
		}
	}
	return w.finish(s, files)
}

func (w *buildBox) finish(s *Input, files []File) (build, error) {
	built := build{Files: files, Log: w.log.String(), wholeLog: w.log.whole}
	if s.Language.Run.Uses("class") {
		if built.Class = mainClass(files, s.Main); built.Class == "" {
			return build{}, w.fail("no class has the method public static void main(String[] args)%s", newerMain(files))
		}
	}
	if s.Language.Run.Uses("exe") {
		var several []string
		if built.Files, several = withProgram(files); several != nil {
			return build{}, w.fail("the build made several programs (%s), and the problem does not say which to run", strings.Join(several, ", "))
		}
		files = built.Files
	}
	if s.Language.Run.Uses("exe") && !slices.ContainsFunc(files, func(f File) bool { return f.Name == ProgramName() }) {
		return build{}, w.fail("the compiler made no program: is this a library, without a main part?")
	}
	return built, nil
}

// run returns a *Failure if the command does not succeed.
func (w *buildBox) run(ctx context.Context, command Command, files []File, extra []sandbox.File) error {
	args := w.toolchain.resolve(w.values.expand(command...))
	job := sandbox.Job{
		Args:   args,
		Env:    w.toolchain.environment(filepath.Join(w.box.Folder(), tempFolder), w.values.environment(w.settings)),
		Files:  slices.Clone(extra),
		Stdout: &w.log,
		Limits: sandbox.Limits{
			CPU: time.Duration(w.limits.Time), Wall: time.Duration(w.limits.Time), Memory: int64(w.limits.Memory),
			Stack: 64 << 20, FileSize: int64(w.limits.Size), Disk: int64(w.limits.Size), Processes: buildProcesses, Lax: true,
		},
	}
	for _, file := range append(slices.Clone(files), File{Name: tempFolder + "/.keep"}) {
		job.Files = append(job.Files, sandbox.File{Name: file.Name, Open: func() (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(file.Content)), nil
		}})
	}
	if w.acquire != nil {
		release, err := w.acquire(ctx)
		if err != nil {
			return err
		}
		defer release()
	}
	result, err := w.box.Run(ctx, job)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	return w.explain(result)
}

func (w *buildBox) explain(result sandbox.Result) error {
	switch stopped := result.Stopped; {
	case result.Succeeded():
		return nil
	case stopped == sandbox.Starvation:
		return errors.New("the machine is too busy to finish the build: try again when it is not")
	case stopped == sandbox.CPULimit, stopped == sandbox.WallLimit:
		failure := w.fail("the build was stopped after %s, which is its time limit", w.limits.Time)
		failure.outOfTime = true
		return failure
	case stopped == sandbox.MemoryLimit:
		return w.fail("the build was stopped at %s, which is its memory limit", w.limits.Memory)
	case len(w.log.whole) > maxLog:
		return w.fail("the build was stopped after %s of messages", units.Size(maxLog))
	case stopped == sandbox.OutputLimit, stopped == sandbox.DiskLimit:
		return w.fail("the build was stopped at %s of files, which is its size limit", w.limits.Size)
	case stopped == sandbox.ProcessLimit:
		return w.fail("the build was stopped at %d processes, which is its limit", buildProcesses)
	case result.Signal != 0:
		return w.fail("the compiler was ended by a signal: %s", result.Signal)
	case w.log.String() == "":
		return w.fail("the compiler ended with exit code %d, and did not say why", result.ExitCode)
	}
	return &Failure{Log: w.log.String(), whole: w.log.whole}
}

func (w *buildBox) fail(format string, args ...any) *Failure {
	return &Failure{Log: strings.TrimPrefix(w.log.String()+"\n"+fmt.Sprintf(format, args...), "\n")}
}

// collect reads the files that the last command left.
func (w *buildBox) collect() ([]File, error) {
	entries, err := w.box.List(".")
	if err != nil {
		return nil, w.fail("the build left files that cannot be used: %v", err)
	}
	var files []File
	var total int64
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name, tempFolder+"/") {
			continue
		}
		if total += entry.Size; total > int64(w.limits.Size) {
			return nil, w.fail("the build made more than %s of files, which is its size limit", w.limits.Size)
		}
		file, err := w.box.Open(entry.Name)
		if err != nil {
			return nil, err
		}
		content := make([]byte, entry.Size)
		_, err = io.ReadFull(file, content)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		files = append(files, File{entry.Name, content})
	}
	return files, nil
}
