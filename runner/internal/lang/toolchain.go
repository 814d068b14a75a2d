package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/runner/internal/sandbox"
)

// commandNotFound is how a version manager's shim ends when no chosen version has its program.
const commandNotFound = 127

// A Toolchain is a language's programs on this host.
type Toolchain struct {
	Version string
	// Paths are those of the programs, in the order in which the language uses them.
	Paths []string

	tools    map[string]string // path by the name in the commands
	folders  []string          // all that the sandbox must show
	identity string            // changes when the toolchain does
	packages packages
	dotnet   bool   // the language's Dotnet commands are the ones to use
	values   values // of the placeholders that depend on the installation
}

// A MissingError says that a language cannot be used on this host.
type MissingError struct {
	Language, Tool, Install string
}

func (e *MissingError) Error() string {
	text := fmt.Sprintf("%s needs %s, which is not installed or not on the PATH.", e.Language, e.Tool)
	if e.Install != "" {
		text += " To install it: " + e.Install
	}
	return text
}

func findToolchain(ctx context.Context, l Language) (*Toolchain, error) {
	t := &Toolchain{tools: map[string]string{}}
	var names []string
	for _, command := range append(slices.Clone(l.Build), l.Run) {
		if name := command.tool(); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	home := ""
	for _, name := range names {
		path, located, err := findTool(ctx, l, name, home)
		if missing, ok := errors.AsType[*MissingError](err); ok && l.installs(name) {
			missing.Install = l.Install
		}
		if err != nil {
			return nil, err
		}
		home = cmp.Or(located, home)
		t.add(name, path)
	}
	if err := t.askVersion(ctx, l, names); err != nil {
		return nil, err
	}
	if l.UsesMake() || l.Syntax == SyntaxC && !slices.ContainsFunc(names, isCCompiler) {
		t.identity += t.usualCompilers()
	}
	t.show(l.Folders)
	return t, t.askPackages(ctx, l)
}

func (t *Toolchain) show(patterns []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(expandHome(pattern)) // A bad pattern shows nothing.
		t.folders = append(t.folders, matches...)
	}
}

// installs reports whether the language's advice is about a tool, which it is
// not if the advice is built in and the tool was put in by the user.
func (l Language) installs(tool string) bool {
	for _, builtin := range Builtin() {
		if builtin.Name == l.Name && builtin.Install == l.Install {
			return slices.ContainsFunc(append(builtin.Build, builtin.Run), func(c Command) bool { return c.tool() == tool })
		}
	}
	return true
}

// findTool looks behind the shims of version managers, which are slow and cannot
// work in the sandbox. It also returns the toolchain's home, if it learns it.
func findTool(ctx context.Context, l Language, name, home string) (path, newHome string, err error) {
	if path, err := exec.LookPath(filepath.Join(home, "bin", name)); home != "" && err == nil {
		return path, "", nil
	}
	var failure error = &MissingError{l.Name, name, ""}
	for _, candidate := range l.candidates(name) {
		path, err := exec.LookPath(expandHome(candidate))
		if err == nil {
			path, err = filepath.Abs(path)
		}
		if err != nil {
			continue
		}
		if l.Locate.tool() != name {
			return path, "", nil
		}
		answer, err := sandbox.Query(ctx, append([]string{path}, l.Locate[1:]...), nil)
		if exit, ended := errors.AsType[*exec.ExitError](err); ended && exit.ExitCode() == commandNotFound {
			continue
		} else if err != nil {
			failure = fmt.Errorf("%s needs %s, and the one on the PATH does not work: %w", l.Name, name, err)
			continue
		}
		located := locatedPath(answer)
		if inHome, err := exec.LookPath(filepath.Join(located, "bin", name)); located != "" && err == nil {
			return inHome, located, nil
		}
		if _, err := exec.LookPath(located); err == nil {
			return located, "", nil
		}
		return path, "", nil
	}
	return "", "", failure
}

// locatedPath takes the first line that is a path, or that sets a "home" to one.
func locatedPath(answer string) string {
	for _, match := range regexp.MustCompile(`(?m)^(?:\s*[\w.]*home = )?(\S.*?)\r?$`).FindAllStringSubmatch(answer, -1) {
		if filepath.IsAbs(match[1]) {
			return match[1]
		}
	}
	return ""
}

func (t *Toolchain) add(name, path string) {
	t.tools[name], t.Paths = path, append(t.Paths, path)
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	t.folders = slices.Concat(t.folders, installation(target), condaLibraries(target), []string{path})
	t.identity += identityOf(target)
}

func identityOf(program string) string {
	info, err := os.Stat(program)
	if err != nil {
		return ""
	}
	return fmt.Sprintln(program, info.Size(), info.ModTime().UnixNano())
}

// usualCompilers identifies those that a build tool, such as make, may call.
func (t *Toolchain) usualCompilers() (identity string) {
	for _, dir := range t.searchPath() {
		for name := range strings.FieldsSeq("cc c++ gcc g++ clang clang++ javac") {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
				identity += identityOf(path)
			}
		}
	}
	return identity
}

// installation returns the folders that belong to a program. Under a prefix that
// holds other things too, such as a home folder, that is only its libraries.
func installation(program string) []string {
	bin := filepath.Dir(program)
	if filepath.Base(bin) != "bin" {
		return []string{program}
	}
	prefix := filepath.Dir(bin)
	home, _ := os.UserHomeDir()
	if resolved, err := filepath.EvalSymlinks(home); err == nil {
		home = resolved
	}
	here, _ := os.Getwd()
	shared := []string{"/", "/usr", "/usr/local", "/opt", filepath.Join(home, ".local"), filepath.Join(home, ".cargo"), os.TempDir()}
	holds := func(path string) bool {
		return strings.HasPrefix(path+string(filepath.Separator), prefix+string(filepath.Separator))
	}
	if slices.Contains(shared, prefix) || holds(home) || holds(here) || exists(filepath.Join(prefix, "pyvenv.cfg")) {
		return []string{program, filepath.Join(prefix, "lib"), filepath.Join(prefix, "libexec"), filepath.Join(prefix, "include")}
	}
	return []string{prefix}
}

// condaLibraries are those that a program anywhere in a conda environment is linked with.
func condaLibraries(program string) []string {
	for dir := filepath.Dir(program); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "conda-meta")) {
			return []string{filepath.Join(dir, "lib")}
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// askVersion passes over a version command whose tool the build no longer uses.
func (t *Toolchain) askVersion(ctx context.Context, l Language, names []string) error {
	if !slices.Contains(names, l.Version.tool()) {
		other := slices.IndexFunc(names, isCCompiler)
		if other < 0 {
			return nil
		}
		l.Version = Command{names[other], "--version"}
	}
	answer, err := sandbox.Query(ctx, t.resolve(l.Version), []string{"GOTOOLCHAIN=local"})
	if err != nil {
		return fmt.Errorf("the %s toolchain does not work: %w", l.Name, err)
	}
	for line := range strings.Lines(answer) {
		if t.Version == "" && !strings.HasPrefix(line, "Picked up") { // Java reports its options first.
			t.Version = strings.TrimSpace(line)
		}
	}
	t.identity += t.Version
	return nil
}

// resolve puts the tool's path in place of its name.
func (t *Toolchain) resolve(args []string) []string {
	if path, ok := t.tools[args[0]]; ok {
		return append([]string{path}, args[1:]...)
	}
	return args
}

// searchPath is the PATH of a build or a run.
func (t *Toolchain) searchPath() (dirs []string) {
	for _, tool := range t.Paths {
		dirs = append(dirs, filepath.Dir(tool))
	}
	if runtime.GOOS == "linux" {
		return append(dirs, "/usr/local/bin", "/usr/bin", "/bin")
	}
	return append(dirs, filepath.SplitList(os.Getenv("PATH"))...)
}

// environment is all that a program learns of its surroundings. It pins the
// locale, so that no host prints 3,5 for 3.5.
func (t *Toolchain) environment(home string, settings []string) []string {
	env := []string{"HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8"}
	if runtime.GOOS == "windows" {
		env = append(env, "TEMP="+home, "TMP="+home, "USERPROFILE="+home, "SystemRoot="+os.Getenv("SystemRoot"), "ComSpec="+os.Getenv("ComSpec"))
	}
	env = append(env, "PATH="+strings.Join(t.searchPath(), string(os.PathListSeparator)))
	for _, setting := range slices.Concat(t.packages.settings, settings) {
		name, _, _ := strings.Cut(setting, "=")
		env = append(slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") }), setting)
	}
	return env
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}
