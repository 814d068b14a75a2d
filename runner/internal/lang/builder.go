package lang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sync/singleflight"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/runner/internal/sandbox"
)

// BuildLimits bound each command of a build.
type BuildLimits struct {
	Time   units.Duration `yaml:"time"`
	Memory units.Size     `yaml:"memory"`
	Size   units.Size     `yaml:"size"` // of all the files that it writes
}

// Options are a builder's settings. All but the functions must be set.
type Options struct {
	Limits    BuildLimits
	CacheDir  string
	CacheSize units.Size
	Progress  func(activity string)
	// Acquire is waited for before each command, and what it returns is called after it.
	Acquire func(context.Context) (release func(), err error)
}

// A Builder builds submissions. It is safe for concurrent use.
type Builder struct {
	sandbox *sandbox.Sandbox
	options Options
	cache   *cache

	mutex      sync.Mutex
	toolchains map[string]*Toolchain
	building   singleflight.Group
}

// NewBuilder keeps its cache in the sandbox's temporary folder if it cannot use the one given.
func NewBuilder(s *sandbox.Sandbox, options Options) (*Builder, error) {
	dir, err := filepath.Abs(expandHome(options.CacheDir))
	if options.CacheDir == "" || err != nil || !makeWritable(dir) {
		if dir, err = s.TempDir(); err != nil {
			return nil, err
		}
	}
	return &Builder{
		sandbox: s, options: options,
		cache:      &cache{dir: dir, limit: int64(options.CacheSize)},
		toolchains: map[string]*Toolchain{},
	}, nil
}

func makeWritable(dir string) bool {
	if os.MkdirAll(dir, 0o700) != nil {
		return false
	}
	probe, err := os.MkdirTemp(dir, "partial-")
	return err == nil && os.Remove(probe) == nil
}

// CacheDir is where builds are kept.
func (b *Builder) CacheDir() string { return b.cache.dir }

// Close brings the cache within its limit.
func (b *Builder) Close() { b.cache.trim() }

// Toolchain finds a language's programs, once.
func (b *Builder) Toolchain(ctx context.Context, id string, language Language) (*Toolchain, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	key := id
	if id != scriptsID { // A problem may have commands of its own for a language.
		key = cacheKey(language) + id
	}
	if toolchain, ok := b.toolchains[key]; ok {
		return toolchain, nil
	}
	toolchain := findDotnet(ctx, id, language)
	if toolchain == nil {
		var err error
		if toolchain, err = findToolchain(ctx, language); err != nil {
			return nil, err
		}
	}
	b.toolchains[key] = toolchain
	return toolchain, nil
}

// A Failure is a build that failed through the submission's fault.
type Failure struct {
	Log       string
	whole     []byte // of which Log may leave out the middle
	outOfTime bool
}

func (*Failure) Error() string { return "the build failed" }

// Build returns a program, or a *Failure, or an error of the host. No command
// can see the hidden paths.
func (b *Builder) Build(ctx context.Context, s *Input, hidden []string) (_ *Program, err error) {
	toolchain, err := b.Toolchain(ctx, s.ID, s.Language)
	if err != nil {
		return nil, err
	}
	var repairs []string
	if toolchain.dotnet {
		s, repairs = s.forDotnet()
	} else if s.Language.Syntax == SyntaxPascal {
		s, repairs = s.forFreePascal()
	}
	s = s.withLanguageFiles()
	if err := s.checkNames(); err != nil {
		return nil, err
	}
	dir, err := b.sandbox.TempDir()
	if err != nil {
		return nil, err
	}
	program := &Program{
		View:     sandbox.View{Toolchain: toolchain.folders, Hidden: append(slices.Clone(hidden), b.cache.dir), Mounts: []sandbox.Mount{{Name: "program", Dir: dir}}},
		language: s.Language, main: s.Main, command: s.Command, wrapper: s.Wrapper, sources: s.CommandSources,
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, program.Remove())
		}
	}()
	built := build{Files: s.Files}
	if len(s.Language.Build) > 0 {
		if built, err = b.compileOnce(ctx, s, toolchain, program); err != nil {
			return nil, err
		}
	}
	if program.toolchain, err = toolchain.with(s.Command.tool(), s.Wrapper.tool()); err != nil {
		return nil, err
	}
	program.View.Toolchain = program.toolchain.folders
	if len(program.View.Toolchain) > len(toolchain.folders) { // The build's box does not show those.
		if err := program.closeBox(); err != nil {
			return nil, err
		}
	}
	program.Log, program.Repairs, program.class = built.Log, slices.Concat(repairs, built.Repairs), built.Class
	if s.Command != nil {
		program.Folder = built.Files
	}
	for _, file := range built.Files {
		if err := writeForAll(dir, file.Name, bytes.NewReader(file.Content)); err != nil {
			return nil, err
		}
	}
	return program, nil
}

// compileOnce lets the same builds at the same time be one. It does not cache a failure, which may have been the host's.
func (b *Builder) compileOnce(ctx context.Context, s *Input, toolchain *Toolchain, program *Program) (build, error) {
	level := b.sandbox.Abilities().Level
	key := cacheKey(struct {
		Format    int
		Input     *Input
		Toolchain string
		Limits    BuildLimits
		// A build that could read anything must not pass for one that could not.
		Isolated, ByModes bool
	}{3, s, toolchain.identity, b.options.Limits, level != sandbox.None, level == sandbox.User})
	for {
		led := false
		built, err, _ := b.building.Do(key, func() (any, error) {
			led = true
			return b.compileUnlessCached(ctx, key, s, toolchain, program)
		})
		if led || err == nil || errors.As(err, new(*Failure)) { // Another's error may be that it was cancelled.
			return built.(build), err
		}
	}
}

func (b *Builder) compileUnlessCached(ctx context.Context, key string, s *Input, toolchain *Toolchain, program *Program) (build, error) {
	if built, ok := b.cache.loadBuild(key); ok {
		return built, nil
	}
	view := program.buildView()
	prepared, err := b.prepare(ctx, s, toolchain, view)
	if err != nil {
		return build{}, err
	}
	b.progress("building")
	compile := compiler(func(s *Input) (build, error) {
		if prepared.dir != "" {
			return b.compile(ctx, s, toolchain, view, prepared)
		}
		if built, err := b.compileWithArchive(ctx, s, toolchain, view); !errors.Is(err, errBuildPlainly) {
			return built, err
		}
		if built, err := b.compileWithHeader(ctx, s, toolchain, view); !errors.Is(err, errBuildPlainly) {
			return built, err
		}
		return b.compileInOwnBox(ctx, s, toolchain, program)
	})
	built, err := compile.inAnyDialect(s)
	if failure, ok := errors.AsType[*Failure](err); ok && s.Driver != nil && s.Language.NoMain.Matches([]byte(failure.Log)) {
		built, err = compile.inAnyDialect(s.withDriver())
	}
	if err != nil {
		return build{}, err
	}
	if !s.Uncached {
		b.cache.storeBuild(key, built)
	}
	return built, nil
}

func (s *Input) withDriver() *Input {
	driver := File{"judge-" + s.Driver.Name, s.Driver.Content}
	for number := 2; !s.Free(driver.Name) && number <= len(s.Files)+1; number++ {
		driver.Name = fmt.Sprintf("judge%d-%s", number, s.Driver.Name)
	}
	joined := *s
	joined.Files, joined.Sources = append(slices.Clone(s.Files), driver), append(slices.Clone(s.Sources), driver.Name)
	return &joined
}

func (b *Builder) progress(format string, args ...any) {
	if b.options.Progress != nil {
		b.options.Progress(fmt.Sprintf(format, args...))
	}
}

// writeForAll ignores the umask, since a program may run as another user. The
// folders above dir are private.
func writeForAll(dir, name string, content io.Reader) error {
	path := dir
	parts := strings.Split(name, "/")
	for _, part := range parts[:len(parts)-1] {
		path = filepath.Join(path, part)
		if err := errors.Join(os.MkdirAll(path, 0o755), os.Chmod(path, 0o755)); err != nil {
			return err
		}
	}
	// A process that is forked while the file is open for writing would keep it from being executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	file, err := os.Create(filepath.Join(path, parts[len(parts)-1]))
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Chmod(0o755), file.Close())
}
