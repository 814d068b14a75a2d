package sandbox

import (
	"context"
	"errors"
	"time"
)

const (
	sampleInterval = 4 * time.Millisecond
	laxInterval    = 100 * time.Millisecond
	folderInterval = 25 * time.Millisecond
	// A gap this long between two samples means that the judge itself was held
	// up (Ctrl-Z, a paused machine), and with it the program's output.
	stall    = 250 * time.Millisecond
	patience = 10
)

// usage is a running job's state. A figure that the host cannot give is zero.
type usage struct {
	cpu       time.Duration
	waited    time.Duration
	memory    int64
	processes int
}

// A watcher holds a running job to its limits.
type watcher struct {
	process process
	folder  jobFolder
	limits  Limits
	peak    usage
	stalled time.Duration
}

func watch(ctx context.Context, p process, folder jobFolder, limits Limits) (Result, error) {
	w := watcher{process: p, folder: folder, limits: limits}
	stopped, watchErr := w.untilEndOrLimit(ctx)
	result, err := p.finish()
	if errors.Is(err, ErrOutputLimit) {
		err = nil
		if stopped == NoLimit {
			stopped = OutputLimit
		}
	}
	if err := errors.Join(watchErr, err); err != nil {
		return Result{}, err
	}
	if result.Stopped == NoLimit {
		result.Stopped = stopped
	}
	if result.processes > limits.Processes && result.Stopped != MemoryLimit && result.Stopped != OutputLimit && result.Stopped != DiskLimit {
		result.Stopped = ProcessLimit
	}
	if result.Stopped == NoLimit && !result.Succeeded() {
		result.Stopped = folder.passedLimit(limits) // It may have failed on a refused write.
	}
	result.CPU = max(result.CPU, w.peak.cpu)
	result.Memory = max(result.Memory, w.peak.memory)
	result.Waited = min(w.waited(), result.Wall)
	return result, nil
}

func (w *watcher) untilEndOrLimit(ctx context.Context) (Limit, error) {
	start := time.Now()
	var lastSample, lastFolder time.Duration
	interval, folderInterval := sampleInterval, folderInterval
	if w.limits.Lax {
		interval, folderInterval = laxInterval, 5*laxInterval
	}
	for {
		ended, err := w.process.wait(interval)
		if errors.Is(err, ErrOutputLimit) {
			return OutputLimit, nil
		}
		if ended || err != nil {
			return NoLimit, err
		}
		if err := ctx.Err(); err != nil {
			return NoLimit, err
		}
		now := time.Since(start)
		if gap := now - lastSample; gap > stall {
			w.stalled += gap
		}
		lastSample = now
		if limit := w.check(w.process.sample(), now); limit != NoLimit {
			return limit, nil
		}
		if now-lastFolder >= folderInterval {
			if limit := w.folder.passedLimit(w.limits); limit != NoLimit {
				return limit, nil
			}
			lastFolder = time.Since(start)
		}
	}
}

func (w *watcher) check(now usage, wall time.Duration) Limit {
	w.peak.cpu = max(w.peak.cpu, now.cpu)
	w.peak.waited = max(w.peak.waited, now.waited)
	w.peak.memory = max(w.peak.memory, now.memory)
	switch {
	case now.memory > w.limits.Memory:
		return MemoryLimit
	case now.processes > w.limits.Processes:
		return ProcessLimit
	case now.cpu > w.limits.CPU:
		return CPULimit
	case wall-w.waited() > w.limits.Wall:
		return WallLimit
	case wall-w.stalled-now.cpu > patience*w.limits.Wall: // Waiting for its own threads is not the host's fault.
		return Starvation
	}
	return NoLimit
}

func (w *watcher) waited() time.Duration { return w.peak.waited + w.stalled }
