//go:build linux && (amd64 || arm64)

package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// devices may be read and written by every program.
func devices() []string {
	return []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}
}

// systemPaths hold programs and libraries. They leave out /usr/src and the like,
// where containers keep their application, and all of /etc that is not needed.
func systemPaths() []string {
	paths := []string{
		"/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/alternatives",
		"/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew",
	}
	for _, prefix := range []string{"/", "/usr/", "/usr/local/"} {
		for _, name := range []string{"bin", "lib", "lib64", "libexec", "include", "share"} {
			paths = append(paths, prefix+name)
		}
	}
	return paths
}

// A sight is a view with its symbolic links resolved.
type sight struct {
	shown  []string // none inside another
	links  []link   // the names by which some of them were asked for
	hidden []string // each strictly inside one that is shown, none inside another
}

type link struct{ name, target string }

func resolve(view View) sight {
	var s sight
	var asked []string
	for _, path := range append(systemPaths(), view.Toolchain...) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			asked = append(asked, target)
			if target != path {
				s.links = append(s.links, link{path, target})
			}
		}
	}
	s.shown = outermost(asked)

	hidden := slices.Clone(view.Hidden)
	if self, err := os.Executable(); err == nil {
		hidden = append(hidden, self) // The judge has the built-in answers in it.
	}
	for _, path := range hidden {
		path, err := filepath.Abs(path)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		needed := slices.ContainsFunc(asked, func(shown string) bool { return within(shown, path) })
		if err == nil && !needed && withinAny(path, s.shown) {
			s.hidden = append(s.hidden, path)
		}
	}
	s.hidden = outermost(s.hidden)
	return s
}

// withoutHidden replaces each shown folder that holds something hidden by its
// other entries, for Landlock, which can only allow.
func (s sight) withoutHidden() []string {
	var paths []string
	for pending := slices.Clone(s.shown); len(pending) > 0; pending = pending[1:] {
		path := pending[0]
		switch {
		case slices.Contains(s.hidden, path):
		case slices.ContainsFunc(s.hidden, func(hidden string) bool { return within(hidden, path) }):
			entries, _ := os.ReadDir(path) // What cannot be listed stays out of sight.
			for _, entry := range entries {
				if entry.Type()&os.ModeSymlink == 0 {
					pending = append(pending, filepath.Join(path, entry.Name()))
				}
			}
		default:
			paths = append(paths, path)
		}
	}
	return paths
}

func outermost(paths []string) []string {
	var kept []string
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !withinAny(path, kept) {
			kept = append(kept, path)
		}
	}
	return kept
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}
