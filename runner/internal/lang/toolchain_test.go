package lang

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestToolIsFoundBehindItsShim(t *testing.T) {
	shim := fakeTool(t, "")
	home := filepath.Dir(filepath.Dir(fakeTool(t, "echo 'Picked up options'; echo fake 1.0")))
	writeTool(t, shim, "echo '  fake.home = "+home+"'")
	t.Setenv("PATH", filepath.Dir(shim))
	language := Language{Run: Command{"other"}, Alternatives: map[string][]string{"other": {"fake"}}}
	if toolchain, err := findToolchain(t.Context(), language); err != nil || !slices.Equal(toolchain.Paths, []string{shim}) {
		t.Errorf("by another name: %+v, %v", toolchain, err)
	}

	toolchain, err := findToolchain(t.Context(), Language{Run: Command{"fake"}, Locate: Command{"fake", "where"}, Version: Command{"fake", "-v"}})
	if must(t, err); !slices.Equal(toolchain.Paths, []string{home + "/bin/fake"}) || toolchain.Version != "fake 1.0" || !slices.Contains(toolchain.folders, home) {
		t.Errorf("%+v", toolchain)
	}

	_, err = findToolchain(t.Context(), Language{Run: Command{"absent"}})
	if missing, ok := errors.AsType[*MissingError](err); !ok || missing.Tool != "absent" {
		t.Errorf("a missing tool: %v", err)
	}
}

func TestShimWithNoChosenVersionIsMissing(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(fakeTool(t, "exit 127")))
	_, err := findToolchain(t.Context(), Language{Run: Command{"fake"}, Locate: Command{"fake", "where"}})
	if _, missing := errors.AsType[*MissingError](err); !missing {
		t.Errorf("got %v", err)
	}
}

func TestToolInTheHomeFolderDoesNotShowIt(t *testing.T) {
	tool, err := filepath.EvalSymlinks(fakeTool(t, ""))
	must(t, err)
	home := filepath.Dir(filepath.Dir(tool))
	t.Setenv("HOME", home)
	if shown := installation(tool); slices.Contains(shown, home) || !slices.Contains(shown, tool) {
		t.Errorf("shows %q", shown)
	}
}

func TestEnvironmentIsPinned(t *testing.T) {
	t.Setenv("LANG", "hu_HU.UTF-8")
	env := new(Toolchain).environment("box", []string{"HOME=elsewhere"})
	if !slices.Contains(env, "LANG=C.UTF-8") || !slices.Contains(env, "HOME=elsewhere") || slices.Contains(env, "HOME=box") {
		t.Errorf("got %q", env)
	}
}

func writeTool(t *testing.T, path, script string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, writeForAll(filepath.Dir(path), filepath.Base(path), strings.NewReader("#!/bin/sh\n"+script+"\n")))
}
