// Package lang turns source files into a program. Languages are data: this
// package finds their toolchains, runs their commands in the sandbox, and
// caches what they build.
package lang

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/strictyaml"
	"github.com/judge/judge/internal/text/suggest"
	"github.com/judge/judge/internal/text/units"
)

// Executable is the language of a program that needs no build.
const Executable = "executable"

// A Language says how to build and run programs. docs/reference/languages.md explains each key.
type Language struct {
	Name       string   `yaml:"name"`
	Extensions []string `yaml:"extensions"`
	AlsoBuilds []string `yaml:"also_builds"`
	Companions []string `yaml:"companions"`
	Skip       []string `yaml:"skip"`
	Entry      Pattern  `yaml:"entry"`
	FileName   Pattern  `yaml:"file_name"`
	UTF8       bool     `yaml:"utf8"`
	Syntax     Syntax   `yaml:"syntax"`

	Build      []Command `yaml:"build"`
	BuildEnv   []Setting `yaml:"build_env"`
	Prepare    Prepare   `yaml:"prepare"`
	Precompile bool      `yaml:"precompile"`
	Run        Command   `yaml:"run"`
	Env        []Setting `yaml:"env"`
	Debug      Debug     `yaml:"debug"`

	Files     map[string]string `yaml:"files"`
	Footprint units.Size        `yaml:"footprint"`
	Dotnet    Dotnet            `yaml:"dotnet"`

	Alternatives map[string][]string `yaml:"alternatives"`
	Locate       Command             `yaml:"locate"`
	Packages     Command             `yaml:"packages"`
	Version      Command             `yaml:"version"`
	Folders      []string            `yaml:"folders"`

	NoMain      Pattern `yaml:"no_main"`
	Missing     Pattern `yaml:"missing"`
	TooOld      Pattern `yaml:"too_old"`
	OutOfMemory Pattern `yaml:"out_of_memory"`
	Install     string  `yaml:"install"`
	Hello       string  `yaml:"hello"`
}

// Prepare is work that many builds share. It sees no contestant's file, so what
// it makes can be trusted by all of them.
type Prepare struct {
	About    string            `yaml:"about"`
	When     Pattern           `yaml:"when"`
	Files    map[string]string `yaml:"files"`
	Command  Command           `yaml:"command"`
	Writable bool              `yaml:"writable"`
}

// Debug says how to build a crashed program again, with sanitizers.
type Debug struct {
	Flags Command   `yaml:"flags"` // added to the end of each build command
	Env   []Setting `yaml:"env"`
}

// ForDebugging returns the language with its Debug settings applied.
func (l Language) ForDebugging() Language {
	l.Build = slices.Clone(l.Build)
	for i, command := range l.Build {
		l.Build[i] = slices.Concat(command, l.Debug.Flags)
	}
	l.Env, l.Prepare = slices.Concat(l.Env, l.Debug.Env), Prepare{}
	return l
}

// Languages are kept by their id, such as "cpp".
type Languages map[string]Language

//go:embed languages.yaml
var builtinYAML []byte

// Builtin returns a new copy of the built-in languages.
func Builtin() Languages {
	var languages Languages
	if err := strictyaml.Decode("languages.yaml", bytes.NewReader(builtinYAML), &languages); err != nil {
		panic(err) // The file is part of the program, and a test reads it.
	}
	return languages
}

// IDs returns the ids in order.
func (all Languages) IDs() []string { return slices.Sorted(maps.Keys(all)) }

// Check refuses two languages with one extension, where detection would have to guess.
func (all Languages) Check() error {
	if _, ok := all[Executable]; ok {
		return fmt.Errorf("the id %q is taken by ready programs: choose another", Executable)
	}
	owners := map[string]string{}
	for _, id := range all.IDs() {
		for _, extension := range all[id].Extensions {
			extension = strings.ToLower(extension)
			if owner, taken := owners[extension]; taken && owner != id {
				return fmt.Errorf(`%s and %s both have the extension %s: in one of them, move it to "also_builds", and choose that one with --lang`, owner, id, extension)
			}
			owners[extension] = id
		}
	}
	return nil
}

// Lookup finds a language by its id, its name or one of its extensions.
func (all Languages) Lookup(word string) (string, error) {
	if _, ok := all[word]; ok || word == Executable {
		return word, nil
	}
	for _, id := range all.IDs() {
		if strings.EqualFold(word, id) || strings.EqualFold(word, all[id].Name) || HasExtension("."+strings.TrimPrefix(word, "."), all[id].Extensions) {
			return id, nil
		}
	}
	return "", fault.Inputf("unknown language %q; %s", word, suggest.Among(word, append(all.IDs(), Executable)))
}

// Check says what a language lacks.
func (l Language) Check() error {
	if len(l.Run) == 0 || len(l.Extensions)+len(l.AlsoBuilds) == 0 {
		return errors.New(`a new language needs "extensions" and "run", as in {extensions: [.rb], run: "ruby {main}"}; ` +
			"to change a built-in one, use its id: c, cpp, csharp, go, java, javascript, pascal, pypy, python, python2 or rust")
	}
	for _, extension := range slices.Concat(l.Extensions, l.AlsoBuilds) {
		if !strings.HasPrefix(extension, ".") || path.Ext(extension) != extension || len(extension) < 2 {
			return fmt.Errorf("%q is no extension: write it with one dot, as in .%s", extension, strings.TrimLeft(extension, "*."))
		}
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(l.Files)), slices.Sorted(maps.Keys(l.Dotnet.Files))) {
		if !fs.ValidPath(name) || name == "." {
			return fmt.Errorf("files: %q must be a relative name, with slashes", name)
		}
	}
	return l.checkPlaceholders()
}

// Builds reports whether a file is a source.
func (l Language) Builds(name string) bool {
	return HasExtension(name, l.Extensions) || HasExtension(name, l.AlsoBuilds)
}

// IsText tells sources and their companions from data that was named with them.
func (l Language) IsText(name string) bool { return l.Builds(name) || HasExtension(name, l.Companions) }

// NeedsMain reports whether a command must be told the main source.
func (l Language) NeedsMain() bool {
	return l.Run.Uses("main") || slices.ContainsFunc(l.Build, func(c Command) bool { return c.Uses("main") })
}

// Skips reports whether the compiler passes over a file of this name.
func (l Language) Skips(name string) bool {
	return slices.ContainsFunc(l.Skip, func(pattern string) bool {
		matched, _ := path.Match(pattern, path.Base(name))
		return matched
	})
}

// HasExtension also takes a whole name, such as go.mod, for an extension.
func HasExtension(name string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(e string) bool {
		return strings.EqualFold(path.Ext(name), e) || path.Base(name) == e
	})
}

// A Pattern is a regular expression. The empty one matches nothing.
type Pattern string

// Check reports a pattern that does not compile.
func (p Pattern) Check() error {
	_, err := regexp.Compile(string(p))
	return err
}

// Matches reports whether the pattern occurs in text.
func (p Pattern) Matches(text []byte) bool { return p.Find(text) != nil }

// Find returns the first match and its groups, or nil.
func (p Pattern) Find(text []byte) [][]byte {
	compiled, err := regexp.Compile(string(p))
	if p == "" || err != nil {
		return nil
	}
	return compiled.FindSubmatch(text)
}

// A Setting is an environment variable, as NAME=value.
type Setting string

// Check reports a setting without a name.
func (s Setting) Check() error {
	if strings.Index(string(s), "=") < 1 {
		return fmt.Errorf("write NAME=value, not %q", s)
	}
	return nil
}

// Uses reports whether a file of this name could be part of a submission.
func (all Languages) Uses(name string) bool {
	for _, l := range all {
		if l.IsText(name) {
			return true
		}
	}
	return false
}

// Extension is the usual one of a source.
func (l Language) Extension() string { return slices.Concat(l.Extensions, l.AlsoBuilds)[0] }
