package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"time"
)

// A Box runs jobs one at a time. Nothing of one job is left for the next.
// After an error from Run other than a [StartError], close the box and make another.
type Box struct {
	backend backend
	dir     string
	folder  *os.Root // of the last job
}

// A backend is a box's part that differs between hosts.
type backend interface {
	// folder and path give names as the program sees them.
	folder() string
	path(Mount) string
	// emptyFolder opens the folder of the next job.
	emptyFolder(Limits) (*os.Root, error)
	start(Job) (process, error)
	close() error
}

// A process is a started job.
type process interface {
	// wait passes output on until the job ends or about timeout has passed.
	wait(timeout time.Duration) (ended bool, err error)
	sample() usage
	// finish kills whatever still runs, and passes on the last output.
	finish() (Result, error)
}

// NewBox makes a box whose programs see view.
func (s *Sandbox) NewBox(view View) (*Box, error) {
	dir, err := s.TempDir()
	if err != nil {
		return nil, err
	}
	backend, err := s.host.newBackend(dir, view)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot set up the sandbox: %w", err), removeTree(dir))
	}
	return &Box{backend: backend, dir: dir}, nil
}

// Folder is the path under which a program sees its folder.
func (b *Box) Folder() string { return b.backend.folder() }

// Path is the path under which a program sees a mount of the box's view.
func (b *Box) Path(mount Mount) string { return b.backend.path(mount) }

// Run runs a job to its end. When it returns, no process of the job is left,
// and the job's folder can be read until the next Run.
func (b *Box) Run(ctx context.Context, job Job) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if len(job.Args) == 0 || !job.Limits.allSet() {
		return Result{}, fmt.Errorf("a job needs a program and all its limits, and has %q and %+v", job.Args, job.Limits)
	}
	if job.Stdout == nil {
		job.Stdout = io.Discard
	}
	b.closeFolder()
	var err error
	if b.folder, err = b.backend.emptyFolder(job.Limits); err != nil {
		return Result{}, fmt.Errorf("cannot make the program's folder: %w", err)
	}
	folder := jobFolder{root: b.folder, placed: map[string]int64{}}
	placer := placer{folder: b.folder, made: map[string]bool{}}
	for _, file := range job.Files {
		if folder.placed[path.Clean(file.Name)], err = placer.place(file); err != nil {
			return Result{}, fmt.Errorf("cannot copy %s into the sandbox: %w", file.Name, err)
		}
	}
	process, err := b.backend.start(job)
	if err != nil {
		return Result{}, err
	}
	if job.Wire != nil && job.Wire.Started != nil {
		job.Wire.Started()
	}
	if job.Meanwhile != nil {
		job.Meanwhile()
	}
	return watch(ctx, process, folder, job.Limits)
}

// Close ends the box and removes its folder.
func (b *Box) Close() error {
	b.closeFolder()
	return errors.Join(b.backend.close(), removeTree(b.dir))
}

func (b *Box) closeFolder() {
	if b.folder != nil {
		_ = b.folder.Close()
		b.folder = nil
	}
}
