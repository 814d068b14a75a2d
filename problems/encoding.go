package problems

import (
	"bufio"
	"errors"
	"runtime"
	"sync"
	"unicode/utf8"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/textfile"
)

// CheckEncoding refuses tests that no right program could pass, since an answer that is compared
// as text is neither UTF-8 nor in the problem's Encoding. It reads each answer, and the input of one that
// is not ASCII. Without it, a runner reports a doubt about a program that fails such a test.
func (p *Problem) CheckEncoding() error {
	if !p.ComparesOutput() || p.Comparison.Mode == "exact" {
		return nil
	}
	ascii := make([]bool, len(p.Tests))
	var readers sync.WaitGroup
	for first, step := 0, runtime.GOMAXPROCS(0); first < step; first++ {
		readers.Go(func() {
			text := bufio.NewReader(nil)
			for i := first; i < len(ascii); i += step {
				ascii[i] = isASCII(p.Tests[i].Answer, text)
			}
		})
	}
	readers.Wait()
	for i, test := range p.Tests {
		if ascii[i] {
			continue
		}
		for _, file := range []File{test.Answer, test.Input} {
			if _, err := textfile.Encoding(p.Encoding).ConvertFile(file.Open); errors.Is(err, textfile.ErrEncoding) {
				return fault.Inputf("%s %w", file.Name, err)
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// isASCII leaves the errors of a file to its test.
func isASCII(f File, text *bufio.Reader) bool {
	file, err := f.Open()
	if err != nil {
		return true
	}
	defer file.Close()
	for text.Reset(textfile.Decode(file)); ; {
		if b, err := text.ReadByte(); err != nil || b == 0 || b >= utf8.RuneSelf {
			return err != nil
		}
	}
}

// decoded returns the file in UTF-8 if it is in the problem's encoding, and else as it is.
func (p *Problem) decoded(f File) File {
	if p.Encoding != "" {
		if text, err := textfile.Encoding(p.Encoding).ConvertFile(f.Open); err == nil && text != nil {
			return NewFile(f.Name, text)
		}
	}
	return f
}
