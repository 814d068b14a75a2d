package archive

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// A store holds unpacked content until it is asked for.
type store interface {
	keep(content io.Reader) (open func() (io.ReadCloser, error), size int64, err error)
}

type memoryStore struct{}

func (memoryStore) keep(content io.Reader) (func() (io.ReadCloser, error), int64, error) {
	kept, err := io.ReadAll(content)
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(kept)), nil }, int64(len(kept)), err
}

// A diskStore appends everything to one temporary file.
type diskStore struct {
	file    *os.File
	size    int64
	removed bool
	failure error // of the disk, which is not the archive's fault
}

func (s *diskStore) keep(content io.Reader) (func() (io.ReadCloser, error), int64, error) {
	if s.file == nil {
		if s.file, s.failure = os.CreateTemp("", "judge-archive-"); s.failure != nil {
			return nil, 0, s.failure
		}
		// Where an open file can be removed, even a kill leaves nothing behind.
		s.removed = os.Remove(s.file.Name()) == nil
	}
	start := s.size
	size, err := io.Copy(s, content)
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(s.file, start, size)), nil }, size, err
}

func (s *diskStore) Write(p []byte) (n int, err error) {
	n, s.failure = s.file.Write(p)
	s.size += int64(n)
	return n, s.failure
}

func (s *diskStore) close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if !s.removed {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}
