package lang

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Mended returns a copy that is worth another build, given the messages of all failed ones, or
// none after a success. Its Repairs say what changed. Only void main and the unit crt, which
// build and then misbehave, are mended without a failure.
func (s *Submission) Mended(log string, lenient bool) *Submission {
	mended := *s
	mended.Files, mended.Sources, mended.Repairs = slices.Clone(s.Files), slices.Clone(s.Sources), slices.Clone(s.Repairs)
	if s.settled && (definesTwice(log) || slices.ContainsFunc(s.rivals, func(name string) bool { return strings.Contains(log, name) })) {
		mended.dropRivals()
	}
	if s.Language.Syntax == syntaxPascal && lenient && log == "" {
		mended.replaceCrt()
	}
	if s.Language.Syntax != syntaxC {
		return &mended
	}
	if Pattern(`No such file|file not found`).Matches([]byte(log)) {
		mended.dropped = mended.mendIncludes(lenient)
	}
	if definesTwice(log) {
		mended.dropIncludedSources()
	}
	if lenient {
		mended.addShims(log)
	}
	return &mended
}

func definesTwice(log string) bool {
	return Pattern(`multiple definition of|duplicate symbol|more than one entry point|main redeclared`).Matches([]byte(log))
}

// note lists a repair, once.
func (s *Submission) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.Repairs, text) {
		s.Repairs = append(s.Repairs, text)
	}
}

// LacksModule says which header or module the messages of a failed build or run miss.
// It names only what the source does, since a run's messages may tell of a hidden test.
func (s *Submission) LacksModule(messages string, lenient bool) string {
	const absent = "the program needs %s, which was not handed in and is not installed here"
	if match := s.Language.Missing.find([]byte(messages)); match != nil {
		name := ""
		for _, group := range match[1:] {
			name += string(group)
		}
		forbidden := !lenient && isWindowsHeader(name)
		if !forbidden && !s.isTypingSlip(name) && slices.ContainsFunc(s.Files, func(f File) bool { return strings.Contains(string(f.Content), name) }) {
			return fmt.Sprintf(absent, name)
		}
	}
	return ""
}

// Lacks says what the messages of a failed build miss that the author's machine may have.
func (s *Submission) Lacks(messages string, lenient bool) string {
	if module := s.LacksModule(messages, lenient); module != "" || !lenient || s.Language.Syntax != syntaxC {
		return module
	}
	windowsName := `_[a-z]\w+|(?:str|wcs|mem|w|_)\w+_s|\w+(?:printf|scanf|time)_s`
	if slices.Contains(s.dropped, "windows.h") {
		windowsName += `|[A-Z]\w{3,}`
	}
	if slices.Contains(s.dropped, "conio.h") {
		windowsName += `|gotoxy|textcolor|textbackground|cprintf|cputs|putch`
	}
	unknown := regexp.MustCompile(fmt.Sprintf(
		`\b(%s). (?:was not declared|undeclared|does not name a type)|(?:undefined reference to|unknown type name|undeclared identifier) .(%[1]s)\b`, windowsName))
	if match := unknown.FindStringSubmatch(messages); match != nil {
		return fmt.Sprintf("the program uses %s, which may exist only on Windows", match[1]+match[2])
	}
	return ""
}

// isTypingSlip tells a header such as <stdoi.h> or <studio.h>, which no machine has.
func (s *Submission) isTypingSlip(name string) bool {
	letters := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	inBrackets := slices.ContainsFunc(s.Files, func(f File) bool { return strings.Contains(string(f.Content), "<"+name+">") })
	return inBrackets && slices.ContainsFunc(standardHeaders(), func(header string) bool {
		return name != header && (name+".h" == header || levenshtein.ComputeDistance(name, header) == 1 || slices.Equal(letters(name), letters(header)))
	})
}
