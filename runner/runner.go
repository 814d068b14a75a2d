// Package runner judges a program on a problem. Every command goes one way:
//
//	problems.Load → Runner.Build → Runner.Test, for each test → Report
//
// [Runner.Judge] does all of that. What a contestant does wrong is a verdict;
// what goes wrong with the judge is an error, and never a mark.
package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/suggest"
	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/lang"
	"github.com/judge/judge/runner/internal/sandbox"
)

type (
	// Languages says how to build and run programs, by language id.
	Languages = lang.Languages
	// BuildLimits bound each command of a build.
	BuildLimits = lang.BuildLimits
)

// BuiltinLanguages returns a new copy of the languages that need no set-up.
func BuiltinLanguages() Languages { return lang.Builtin() }

// An Isolation is a level of the sandbox.
type Isolation string

// The levels, from the strongest down, and Auto for the strongest that works.
//
// User runs programs as a user with no rights, and fails to build one while the
// problem, the source or the cache is open to every user. So Auto takes it only
// with [Config.RequireIsolation], where the other choice is to run nothing.
const (
	Auto     Isolation = "auto"
	Full     Isolation = "full"
	Landlock Isolation = "landlock"
	User     Isolation = "user"
	None     Isolation = "none"
)

// Check reports a level that does not exist. The empty one means Auto.
func (i Isolation) Check() error {
	if levels := []string{string(Auto), string(Full), string(Landlock), string(User), string(None)}; i != "" && !slices.Contains(levels, string(i)) {
		return fault.Inputf("unknown sandbox level %q; %s", i, suggest.Among(string(i), levels))
	}
	return nil
}

// A Config sets a runner up. Every field has a default.
type Config struct {
	Jobs      int // tests at a time; by default one per core
	Isolation Isolation
	// RequireIsolation refuses to fall back on None, for other people's code.
	RequireIsolation bool
	NoCgroups        bool
	Languages        Languages
	Build            BuildLimits
	CacheDir         string
	CacheSize        problems.Size
	// NoHints leaves out the search for a failure's cause, which builds and runs a failing program again.
	NoHints bool
	// Progress is told what a slow step is doing, such as "building".
	Progress func(activity string)
}

// A Runner builds and tests programs. It is safe for concurrent use.
type Runner struct {
	jobs      int
	hintTime  time.Duration
	noHints   bool
	languages Languages
	sandbox   *sandbox.Sandbox
	builder   *lang.Builder
	// slots has one for each job. A run that must be alone takes them all.
	slots  *slots
	proven sync.Map // ids of the languages whose toolchain has passed its self-test
}

// New probes the host for a sandbox. Close the runner when done.
func New(config Config) (*Runner, error) {
	if err := config.Isolation.Check(); err != nil {
		return nil, err
	}
	options := sandbox.Options{Level: sandbox.Level(config.Isolation), NoCgroups: config.NoCgroups, OrUser: config.RequireIsolation}
	if config.Isolation == Auto {
		options.Level = sandbox.Auto
	}
	box, err := sandbox.New(options)
	if err != nil {
		return nil, err
	}
	r := &Runner{jobs: config.Jobs, hintTime: hintTime, noHints: config.NoHints, languages: config.Languages, sandbox: box}
	if r.jobs <= 0 {
		r.jobs = runtime.GOMAXPROCS(0)
	}
	if r.languages == nil {
		r.languages = BuiltinLanguages()
	}
	r.slots = newSlots(r.jobs)
	if err = config.accept(box.Abilities()); err == nil {
		options := config.builderOptions()
		options.Acquire = func(ctx context.Context) (func(), error) { return r.slots.acquire(ctx, 1) }
		r.builder, err = lang.NewBuilder(box, options)
	}
	if err != nil {
		_ = box.Close()
		return nil, err
	}
	return r, nil
}

func (c Config) accept(abilities sandbox.Abilities) error {
	if c.RequireIsolation && c.Isolation != None && abilities.Level == sandbox.None {
		return fmt.Errorf("programs cannot be isolated here (%s), and these are other people's. %s To run them all the same, add --sandbox none",
			abilities.Why, abilities.NextUp)
	}
	return nil
}

func (c Config) builderOptions() lang.Options {
	if home, err := os.UserCacheDir(); err == nil && c.CacheDir == "" {
		c.CacheDir = filepath.Join(home, "judge")
	}
	return lang.Options{
		Limits: BuildLimits{
			Time:   cmp.Or(c.Build.Time, units.Duration(30*time.Second)),
			Memory: cmp.Or(c.Build.Memory, 2*units.GiB),
			Size:   cmp.Or(c.Build.Size, 256*units.MiB),
		},
		CacheDir: c.CacheDir, CacheSize: cmp.Or(c.CacheSize, units.GiB), Progress: c.Progress,
	}
}

// Isolation is the level in use.
func (r *Runner) Isolation() Isolation { return Isolation(r.sandbox.Abilities().Level) }

// Jobs is how many tests run at a time.
func (r *Runner) Jobs() int { return r.jobs }

// Close removes the runner's temporary files. Close its programs first.
func (r *Runner) Close() error {
	r.builder.Close()
	return r.sandbox.Close()
}
