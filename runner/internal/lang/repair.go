package lang

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/judge/judge/internal/textfile"
)

// repair changes, in this copy, what a toolchain would refuse through no fault of the program.
func (s *Submission) repair() {
	for i := range s.Files {
		file := &s.Files[i]
		isSource := s.Language.builds(file.Name)
		if isSource || hasExtension(file.Name, s.Language.Companions) {
			s.decode(file)
		}
		dir, base := path.Split(file.Name)
		extension := path.Ext(base)
		switch declared := s.Language.FileName.find(file.Content); {
		case !isSource:
		case len(declared) > 1:
			s.rename(file, dir+string(declared[1])+strings.ToLower(extension), "the compiler wants the name of its public class")
		case !slices.Contains(s.Language.Extensions, extension):
			s.rename(file, strings.TrimSuffix(file.Name, extension)+strings.ToLower(extension), "compilers go by the case of an extension")
		}
		if isSource && strings.ContainsAny(file.Name[:1], "-@+") {
			s.rename(file, "x"+file.Name, "its name would be read as an option")
		}
	}
}

func (s *Submission) decode(file *File) {
	decoded, _ := io.ReadAll(textfile.Decode(bytes.NewReader(file.Content))) // Neither reader can fail.
	switch {
	case bytes.Equal(decoded, file.Content):
	case bytes.HasSuffix(file.Content, decoded):
		s.Repairs = append(s.Repairs, file.Name+": dropped the byte-order mark")
	default:
		s.Repairs = append(s.Repairs, file.Name+": converted from UTF-16 to UTF-8")
	}
	file.Content = decoded
}

func (s *Submission) rename(file *File, name, reason string) {
	if !slices.ContainsFunc(s.Files, func(other File) bool { return other.Name == name }) {
		s.Repairs = append(s.Repairs, fmt.Sprintf("%s: built as %s, since %s", file.Name, name, reason))
		file.Name = name
	}
}
