//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

const pipeSize = 1 << 20

// An fdWriter writes to a descriptor without the set-up cost of an os.File.
type fdWriter int

func (fd fdWriter) Write(data []byte) (int, error) {
	for written := 0; written < len(data); {
		n, err := unix.Write(int(fd), data[written:])
		if err != nil && !errors.Is(err, unix.EINTR) {
			return written, err
		}
		written += max(n, 0)
	}
	return len(data), nil
}

// sealedInput copies input to a file in memory that nobody can change. The test's
// own file could be overwritten through /proc/self/fd, and a pipe cannot seek.
func sealedInput(spares *spares, input io.Reader, buffer []byte) (int, error) {
	fd, err := spares.takeInput()
	if err != nil {
		return -1, err
	}
	if input != nil {
		_, err = io.CopyBuffer(fdWriter(fd), input, buffer)
	}
	if err == nil {
		_, err = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL)
	}
	if err == nil {
		_, err = unix.Seek(fd, 0, io.SeekStart)
	}
	if err != nil {
		return -1, errors.Join(err, unix.Close(fd))
	}
	return fd, nil
}

// An outlet is the judge's end of the pipe behind stdout or stderr.
type outlet struct {
	fd       int
	sink     io.Writer
	capacity int
	flowing  bool // the last drain found it half full or more
}

// newOutlet also returns the program's end.
func newOutlet(guest int) (*outlet, int, error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, -1, err
	}
	_, err := unix.FcntlInt(uintptr(ends[0]), unix.F_SETFL, unix.O_NONBLOCK)
	if err == nil && guest != 0 {
		err = sharePipe(ends[1], 0o622, guest)
	}
	if err != nil {
		return nil, -1, errors.Join(err, unix.Close(ends[0]), unix.Close(ends[1]))
	}
	return &outlet{fd: ends[0]}, ends[1], nil
}

// sharePipe lets a guest open a pipe by name, as /dev/stdout. gVisor allows only a change of owner.
func sharePipe(fd int, mode uint32, guest int) error {
	if err := unix.Fchmod(fd, mode); !errors.Is(err, unix.EPERM) {
		return err
	}
	return unix.Fchown(fd, guest, -1)
}

// drain passes on what the pipe holds, and no more than it can hold.
func (o *outlet) drain(buffer []byte) error {
	total := 0
	for total < pipeSize {
		n, err := unix.Read(o.fd, buffer)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if n <= 0 {
			break
		}
		total += n
		if _, err := o.sink.Write(buffer[:n]); err != nil {
			o.sink = io.Discard
			return err
		}
		if n < len(buffer) {
			break
		}
	}
	o.flowing = total > 0 && total >= o.capacity/2
	return nil
}

// widen gives the pipe room for the output of a whole interval, if the system allows.
func (o *outlet) widen() {
	var err error
	if o.capacity, err = unix.FcntlInt(uintptr(o.fd), unix.F_SETPIPE_SZ, pipeSize); err != nil {
		o.capacity, _ = unix.FcntlInt(uintptr(o.fd), unix.F_GETPIPE_SZ, 0)
	}
}
