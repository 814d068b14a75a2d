package source

import (
	"bytes"
	"encoding/binary"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/runner/internal/lang"
)

// executableSystem tells from a file's first bytes where it runs, if anywhere.
func executableSystem(head []byte) string {
	switch text := string(head[:min(len(head), 4)]); {
	case text == "\x7fELF":
		return "Linux"
	case text == "\xcf\xfa\xed\xfe", text == "\xca\xfe\xba\xbe":
		return "macOS"
	case strings.HasPrefix(text, "MZ"):
		return "Windows"
	case strings.HasPrefix(text, "#!"):
		return "Unix"
	}
	return ""
}

// isJavaClass tells a class from a universal program for macOS, which has the
// same first bytes, and then a small count where a class has its version.
func isJavaClass(content []byte) bool {
	const firstVersion = 45
	return len(content) >= 8 && string(content[:4]) == "\xca\xfe\xba\xbe" && binary.BigEndian.Uint32(content[4:]) >= firstVersion
}

func compiledJavaError(name string) error {
	return fault.Inputf("%s is compiled Java, which is not judged: give the .java source instead", name)
}

// refuseCompiledJava is for a hand-in of nothing else, unless a language was added that takes such files.
func refuseCompiledJava(all lang.Languages, candidates []Candidate) error {
	other := func(c Candidate) bool {
		return !lang.HasExtension(c.Name, []string{".class", ".jar"}) || all.Uses(c.Name)
	}
	if len(candidates) == 0 || slices.ContainsFunc(candidates, other) {
		return nil
	}
	return compiledJavaError(candidates[0].Name)
}

func runsHere(system string) bool {
	switch runtime.GOOS {
	case "windows":
		return system == "Windows"
	case "darwin":
		return system == "macOS" || system == "Unix"
	}
	return system == "Linux" || system == "Unix"
}

func chooseExecutable(origin string, candidates []Candidate) (*Submission, error) {
	if len(candidates) == 0 {
		return nil, fault.Inputf("%s holds no source, and a ready executable is judged only where it is named by itself, as in judge run", origin)
	}
	if len(candidates) != 1 {
		return nil, fault.Inputf("%s: a ready executable is a single file", origin)
	}
	if candidates[0].Size > int64(maxProgramSize) {
		return nil, fault.Inputf("%s: larger than %s, which is the limit for an executable", origin, maxProgramSize)
	}
	content, err := readUpTo(candidates[0], int64(maxProgramSize))
	if err != nil {
		return nil, err
	}
	switch system := executableSystem(content); {
	case isJavaClass(content):
		return nil, compiledJavaError(origin)
	case system == "":
		return nil, fault.Inputf("%s is not an executable: give the source, without --lang", origin)
	case !runsHere(system):
		return nil, fault.Inputf("%s is a program for %s, which cannot run here: give its source instead", origin, system)
	}
	if interpreter := missingInterpreter(content); interpreter != "" {
		return nil, &lang.MissingError{Language: origin, Tool: interpreter}
	}
	return &Submission{Input: lang.Input{
		ID:       lang.Executable,
		Language: lang.Language{Name: "a ready executable", Run: lang.Command{"{exe}"}},
		Files:    []File{{Name: lang.ProgramName(), Content: content}},
	}}, nil
}

// missingInterpreter returns the program that a script's first line names, if the sandbox would not find it.
func missingInterpreter(content []byte) string {
	line, _, _ := bytes.Cut(content, []byte("\n"))
	command, isScript := strings.CutPrefix(string(line), "#!")
	words := strings.Fields(command)
	if !isScript || len(words) == 0 {
		return ""
	}
	name, places := words[0], []string{""}
	if path.Base(name) == "env" && len(words) > 1 && !strings.HasPrefix(words[1], "-") && runtime.GOOS == "linux" {
		name, places = words[1], []string{"", "/usr/local/bin/", "/usr/bin/", "/bin/"}
	}
	for _, place := range places {
		if _, err := os.Stat(place + name); err == nil && path.IsAbs(place+name) {
			return ""
		}
	}
	return name
}
