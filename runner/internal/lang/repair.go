package lang

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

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
		switch declared := s.Language.declaredName(file.Content); {
		case !isSource:
		case declared != "":
			s.rename(file, dir+declared+strings.ToLower(extension), "the compiler wants the name of its public class")
		case len(s.Files) == 1 && s.Language.skips(file.Name):
			s.rename(file, dir+"main"+strings.ToLower(extension), "the compiler passes over files with such a name")
		case !slices.Contains(s.Language.Extensions, extension):
			s.rename(file, strings.TrimSuffix(file.Name, extension)+strings.ToLower(extension), "compilers go by the case of an extension")
		}
		// A header keeps its name, by which it is included, but moves with its folder.
		if (isSource || dir != "") && strings.ContainsAny(file.Name[:1], "-@+") {
			s.rename(file, "x"+file.Name, "its name would be read as an option")
		}
	}
}

// declaredName is the name that a source wants for its file, if the language has such a rule.
func (l Language) declaredName(source []byte) string {
	if l.FileName == "" {
		return ""
	}
	if match := l.FileName.find(topLevel(source)); len(match) > 1 {
		return string(match[1])
	}
	return ""
}

// topLevel drops comments, literals and all that is in braces, in the syntax of C and Java.
func topLevel(source []byte) []byte {
	notCode := regexp.MustCompile(`(?s)//[^\r\n]*|/\*.*?\*/|"""(?:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	var kept []byte
	depth := 0
	for _, b := range notCode.ReplaceAll(source, []byte(" ")) {
		switch {
		case b == '{':
			depth++
		case b == '}':
			depth = max(depth-1, 0)
			kept = append(kept, ' ')
		case depth == 0:
			kept = append(kept, b)
		}
	}
	return kept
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
	// Python takes any encoding that the file declares.
	if s.Language.UTF8 && !utf8.Valid(decoded) && !Pattern(`\A(.*\n)?[ \t]*#.*coding[:=]`).Matches(decoded) {
		var codePage string
		file.Content, codePage = textfile.GuessCodePage(decoded)
		s.Repairs = append(s.Repairs, fmt.Sprintf("%s: not UTF-8, so read as %s", file.Name, codePage))
	}
}

func (s *Submission) rename(file *File, name, reason string) {
	if s.free(name) {
		s.Repairs = append(s.Repairs, fmt.Sprintf("%s: built as %s, since %s", file.Name, name, reason))
		file.Name = name
	}
}
