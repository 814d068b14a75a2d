package archive

import (
	"archive/tar"
	"bufio"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/bodgit/sevenzip"
	"github.com/nwaples/rardecode/v2"
	"github.com/ulikunitz/xz"
)

const (
	maxDictionary = 128 << 20
	// tarOverhead is what an entry may take beyond its content: headers, a long name and padding.
	tarOverhead = 4096
	tarBlock    = 512
)

// errNoEnd is for an archive cut between two entries, which its decoder takes for whole.
var errNoEnd = errors.New("its end is missing")

type exhaustible struct {
	io.Reader
	exhausted bool
}

func (e *exhaustible) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	e.exhausted = n == 0 && errors.Is(err, io.EOF)
	return n, err
}

// A metered reader counts the bytes that really come out, whatever a header said.
type metered struct {
	io.Reader
	limits *reader
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if over := m.limits.spend(0, int64(n)); over != nil {
		return n, over
	}
	return n, err
}

// take reads an entry of a format that can only be read in order, and stores its content.
func (r *reader) take(e *entry, content io.Reader) (err error) {
	sum := crc32.NewIEEE()
	content = io.TeeReader(metered{content, r}, sum)
	switch name := slashed(e.Name); {
	case r.sourcesOnly && (IsLitter(name) || IsDocument(name)):
		e.Open, e.Size = failing(errors.New("its content was not kept")), 0
	case e.Size > int64(r.limits.File):
		e.Size = 0
	default:
		if e.Open, e.Size, err = r.store.keep(io.LimitReader(content, int64(r.limits.File))); err != nil {
			return err
		}
	}
	rest, err := io.Copy(io.Discard, content)
	e.Size, e.checksum = e.Size+rest, sum.Sum32()
	if e.Size > int64(r.limits.File) {
		e.Trouble = r.troubleSize()
	} else if e.Open == nil && err == nil {
		return io.ErrUnexpectedEOF
	}
	return err
}

// listStream reads a tar, compressed or not, or a single compressed file.
func (r *reader) listStream(name string, kind format, content io.Reader) (entries []entry, err error) {
	content = bufio.NewReader(content)
	switch kind {
	case gzipFormat:
		content, err = gzip.NewReader(content)
	case bzip2Format:
		content = bzip2.NewReader(content)
	case xzFormat:
		content, err = xz.ReaderConfig{DictCap: maxDictionary}.NewReader(content)
	default:
	}
	if err != nil {
		return nil, err
	}
	plain := bufio.NewReader(content)
	head, err := plain.Peek(HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if len(head) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	if formatOf(head) == tarFormat {
		return r.listTar(plain)
	}
	e := entry{File: File{Name: strings.TrimSuffix(name, path.Ext(name))}}
	if err := r.spend(1, 0); err != nil {
		return nil, err
	}
	err = r.take(&e, plain)
	return []entry{e}, err
}

func (r *reader) listTar(content io.Reader) ([]entry, error) {
	// Headers are no entry's content, yet a stream of them could be endless.
	bounded := &io.LimitedReader{R: content, N: int64(r.limits.Unpacked) + int64(r.limits.Entries)*tarOverhead}
	packed := tar.NewReader(bounded)
	var entries []entry
	earlier := map[string]int{}
	for {
		before := bounded.N
		header, err := packed.Next()
		switch {
		case bounded.N == 0:
			return nil, r.tooMany()
		case errors.Is(err, io.EOF) && before-bounded.N < tarBlock:
			return nil, errNoEnd
		case errors.Is(err, io.EOF):
			// The compression's checksum comes after the tar's end.
			_, err = io.Copy(io.Discard, metered{bounded, r})
			return entries, err
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, err
		}
		if err := r.spend(1, 0); err != nil {
			return nil, err
		}
		e := entry{File: File{Name: header.Name, Size: header.Size, Modified: header.ModTime}}
		switch original, known := earlier[header.Linkname]; {
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		case header.Typeflag == tar.TypeDir:
			e.folder = true
		case header.Typeflag == tar.TypeLink && known: // Tar stores a file's second name so.
			e = entries[original]
			e.Name = header.Name
			if err := r.spend(0, e.Size); err != nil {
				return nil, err
			}
		case header.Typeflag == tar.TypeLink || !header.FileInfo().Mode().IsRegular():
			e.Trouble = troubleLink
		default:
			if err := r.take(&e, packed); err != nil {
				return nil, err
			}
		}
		earlier[header.Name] = len(entries)
		entries = append(entries, e)
	}
}

func (r *reader) listRar(content io.Reader) ([]entry, error) {
	source := &exhaustible{Reader: content}
	packed, err := rardecode.NewReader(source, rardecode.MaxDictionarySize(maxDictionary))
	var entries []entry
	for err == nil {
		var header *rardecode.FileHeader
		if header, err = packed.Next(); errors.Is(err, io.EOF) && source.exhausted {
			return nil, errNoEnd
		} else if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			break
		}
		if header.Encrypted {
			return nil, errEncrypted
		}
		if err = r.spend(1, 0); err != nil {
			break
		}
		e := entry{File: File{Name: header.Name, Size: header.UnPackedSize, Modified: header.ModificationTime}, folder: header.IsDir}
		if !e.folder {
			err = r.take(&e, packed)
		}
		if header.LinkType == rardecode.LinkTypeFileCopy {
			e.Trouble = "is stored as a reference to another file"
		} else if header.LinkType != rardecode.LinkTypeNone || header.Mode()&fs.ModeSymlink != 0 {
			e.Trouble = troubleLink
		}
		entries = append(entries, e)
	}
	if errors.Is(err, rardecode.ErrArchiveEncrypted) || errors.Is(err, rardecode.ErrArchivedFileEncrypted) {
		return nil, errEncrypted
	}
	return nil, err
}

// listSevenZip reads the files in order, so that a solid block is unpacked only once.
func (r *reader) listSevenZip(content *io.SectionReader) ([]entry, error) {
	if err := r.checkSevenZipHeader(content); err != nil {
		return nil, err
	}
	packed, err := sevenzip.NewReader(content, content.Size())
	if err != nil {
		return nil, sevenZipError(err)
	}
	if err := r.spend(len(packed.File), 0); err != nil {
		return nil, err
	}
	var entries []entry
	for _, file := range packed.File {
		e := entry{File: File{Name: file.Name, Size: file.FileInfo().Size(), Modified: file.Modified}, unicode: true, folder: file.Mode().IsDir()}
		if e.folder {
			entries = append(entries, e)
			continue
		}
		opened, err := file.Open()
		if err == nil {
			err = errors.Join(r.take(&e, opened), opened.Close())
		}
		if err != nil {
			return nil, sevenZipError(err)
		}
		if e.Size != file.FileInfo().Size() || file.CRC32 != 0 && file.CRC32 != e.checksum {
			return nil, errors.New("a checksum is wrong, or a password is needed")
		}
		if !file.Mode().IsRegular() {
			e.Trouble = troubleLink
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func sevenZipError(err error) error {
	if failure, ok := errors.AsType[*sevenzip.ReadError](err); ok && failure.Encrypted {
		return errEncrypted
	}
	return err
}
