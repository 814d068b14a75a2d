package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

const caveatNotIsolated = "A program can do all that you can: read and change your files, and use the network."

// A directHost starts programs as its own children, with no isolation.
type directHost struct {
	why, nextUp string
	caveats     []string
}

func newDirectHost(why, nextUp string) directHost {
	return directHost{why: why, nextUp: nextUp, caveats: groupCaveats()}
}

func (h directHost) abilities() Abilities {
	return Abilities{Level: None, Why: h.why, NextUp: h.nextUp, Caveats: append([]string{caveatNotIsolated}, h.caveats...)}
}

func (directHost) newBackend(dir string, _ View) (backend, error) {
	return directBox{hostFolder{dir}}, nil
}

type directBox struct{ hostFolder }

func (directBox) close() error { return nil }

func (b directBox) start(job Job) (_ process, err error) {
	stdin, err := b.copyInput(job.Stdin)
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	c := &child{ended: make(chan struct{}), refused: make(chan error, 2)}
	defer func() {
		if err != nil {
			c.copying.Wait() // It closes our ends of the pipes, now that theirs are closed.
		}
	}()
	program := job.Args[0]
	if !filepath.IsAbs(program) {
		program = filepath.Join(b.folder(), program)
	}
	command := &exec.Cmd{Path: program, Args: job.Args, Env: append([]string{}, job.Env...), Dir: b.folder(), Stdin: stdin}
	for _, stream := range []struct {
		field *io.Writer
		sink  io.Writer
	}{{&command.Stdout, job.Stdout}, {&command.Stderr, job.Stderr}} {
		if job.Wire != nil && stream.field == &command.Stdout {
			command.Stdin, command.Stdout = job.Wire.In, job.Wire.Out
			continue
		}
		if stream.sink == nil {
			command.Stderr = command.Stdout
			continue
		}
		ours, theirs, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer theirs.Close()
		*stream.field = theirs
		c.pipes = append(c.pipes, ours)
		c.copying.Go(func() { c.forward(stream.sink, ours) })
	}
	started := time.Now()
	if c.group, err = startGroup(command, job.Limits); err != nil {
		return nil, err
	}
	c.first = command.Process
	go func() {
		_ = command.Wait() // ProcessState says how it ended.
		c.state, c.wall = command.ProcessState, time.Since(started)
		close(c.ended)
	}()
	return c, nil
}

func (b directBox) copyInput(input io.Reader) (*os.File, error) {
	file, err := os.Create(filepath.Join(b.dir, "stdin"))
	if err != nil || input == nil {
		return file, err
	}
	if _, err = io.Copy(file, input); err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// A child is a job that was started directly.
type child struct {
	group   *group
	first   *os.Process
	pipes   []*os.File
	copying sync.WaitGroup
	refused chan error
	ended   chan struct{}
	state   *os.ProcessState
	wall    time.Duration
}

func (c *child) forward(sink io.Writer, pipe *os.File) {
	defer pipe.Close()
	buffer := make([]byte, 64<<10)
	for {
		n, readErr := pipe.Read(buffer)
		if readErr != nil {
			return
		}
		if _, err := sink.Write(buffer[:n]); err != nil {
			c.refused <- err
			sink = io.Discard
		}
	}
}

func (c *child) wait(timeout time.Duration) (bool, error) {
	select {
	case <-c.ended:
		return true, nil
	case err := <-c.refused:
		return false, err
	case <-time.After(timeout):
		return false, nil
	}
}

func (c *child) sample() usage { return c.group.sample() }

func (c *child) finish() (Result, error) {
	c.group.kill()
	_ = c.first.Kill() // It may have left the group.
	<-c.ended
	result := c.group.finish(c.state)
	result.Wall = c.wall
	// A process that got away from the group could hold the pipes open for ever.
	giveUp := time.AfterFunc(5*time.Second, func() {
		for _, pipe := range c.pipes {
			_ = pipe.Close()
		}
	})
	c.copying.Wait()
	giveUp.Stop()
	select {
	case err := <-c.refused:
		return result, err
	default:
		return result, nil
	}
}
