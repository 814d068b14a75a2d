package lang

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/internal/tools/testenv"
)

func headerCases() map[string]string {
	return map[string]string{
		"#include <iostream>\n#include<vector>\r\n  # include <math.h> // roots\nint x;":      "iostream vector math.h",
		"/** A *title*\n*/ // more\n\n#include <map>\nusing namespace std;\n#include <set>\n": "map",
		"#include <map>\n#define private public\n#include <set>\n":                            "map",
		"#include <map>\n#include \"own.h\"\n#include <set>\n":                                "map",
		"#include <map>\n#include <conio.h>\n":                                                "map",
		"#include <map>\n// \\\n#include <set>\n":                                             "map",
		"#include <map>\n// ??/\n#include <set>\n":                                            "map",
		"// a\r#define A\n#include <map>\n":                                                   "",
		"#include <map> /*\n*/ #include <set>\n":                                              "",
		"/* *\\\n/ #define A\n/**/\n#include <map>\n":                                         "",
		"/*\n#include <map>\n*/":                                                              "",
		"#if 0\n#include <map>\n#endif\n":                                                     "",
		"#pragma GCC optimize(\"O3\")\n#include <map>\n":                                      "",
	}
}

func TestLeadingHeaders(t *testing.T) {
	for source, want := range headerCases() {
		if got := strings.Join(leadingHeaders([]byte(source)), " "); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func FuzzLeadingHeaders(f *testing.F) {
	for source := range headerCases() {
		f.Add(source, "int x;")
	}
	f.Fuzz(func(t *testing.T, source, more string) {
		names, longer := leadingHeaders([]byte(source)), leadingHeaders([]byte(source+more))
		if len(longer) < len(names) || !slices.Equal(longer[:len(names)], names) {
			t.Fatalf("what follows %q has made it %q", names, longer)
		}
		for _, name := range names {
			if _, rest, found := strings.Cut(source, "<"+name+">"); found && !strings.ContainsAny(name, "/\\\n") {
				source = rest
			} else {
				t.Fatalf("%q is not next", name)
			}
		}
	})
}

func TestOnlyPlainCallsOfGCCGetAHeader(t *testing.T) {
	gcc, clang := &Toolchain{Version: "g++ (Debian 12.2.0-14) 12.2.0"}, &Toolchain{Version: "Apple clang version 17.0.0"}
	language := Builtin()["cpp"]
	if language.headerCommand(gcc) == nil || language.headerCommand(clang) != nil {
		t.Error("the built-in command")
	}
	for flags, fits := range map[string]bool{
		"-std=c++17 -Wall -Werror -g -D_GLIBCXX_DEBUG -lm": true, "-I.": false, "-include own.h": false, "-Wp,-I.": false, "extra.cpp": false, "@flags": false,
	} {
		language.Build = []Command{strings.Fields("g++ -o {exe} {sources} " + flags)}
		if got := language.headerCommand(gcc); (got != nil) != fits {
			t.Errorf("%s: %q", flags, got)
		}
	}
}

// The header is swapped for one with a name of its own, which shows where it is used.
func TestAHeaderServesTheSecondSourceOn(t *testing.T) {
	testenv.NeedTools(t, "g++")
	cacheDir := t.TempDir()
	b := newCountingBuilder(t, cacheDir)
	b.options.Limits.Memory = units.GiB
	builds := func(text string) bool {
		_, err := b.Build(t.Context(), &Input{ID: "cpp", Language: Builtin()["cpp"], Files: []File{{"a.cpp", []byte(text)}}, Sources: []string{"a.cpp"}, Main: "a.cpp"}, nil)
		if !errors.As(err, new(*Failure)) {
			must(t, err)
		}
		return err == nil
	}
	const start = "#include <climits>\n#include <cfloat>\n"
	if builds(start + "int main() {}"); b.prepared.Load() != 0 {
		t.Error("a header was made for a single source")
	}
	builds(start + "int main() { return 0; }")
	made, _ := filepath.Glob(cacheDir + "/prepared-*/" + headerName)
	if toolchain, _ := b.Toolchain(t.Context(), "cpp", Builtin()["cpp"]); strings.Contains(toolchain.Version, "clang") {
		t.Skip("g++ is clang here")
	} else if len(made) != 1 {
		t.Fatal(made)
	}
	folder := filepath.Dir(made[0])
	must(t, errors.Join(os.Remove(made[0]+".gch"), os.WriteFile(made[0], []byte("int planted;\n"), 0o644)))
	must(t, os.WriteFile(filepath.Join(folder, sealName), []byte(sealOf(folder)), 0o644))
	for headers, used := range map[string]bool{start: true, start + "#include <cstddef>\n": true, "#include <climits>\n": false, "#include <cfloat>\n#include <climits>\n": false} {
		if builds(headers+"int main() { return planted; }") != used {
			t.Errorf("%q: used is not %t", headers, used)
		}
	}
	if !builds(start + "int main() { return INT_MAX; }") {
		t.Error("a failure with the header was taken for the program's")
	}
}

func TestTheSameSourcesAtTheSameTimeAreBuiltOnce(t *testing.T) {
	tool, b := fakeTool(t, "sleep 0.2; "+copying), newCountingBuilder(t, t.TempDir())
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() { b.expectProgram(t, submissionFor(tool, "same"), "same") })
	}
	if all.Wait(); b.built.Load() != 1 {
		t.Errorf("%d builds", b.built.Load())
	}
}
