package source

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/runner/internal/lang"
)

// candidates takes files as "name" or "name=content".
func candidates(named bool, files ...string) (list []Candidate) {
	for _, file := range files {
		name, content, _ := strings.Cut(file, "=")
		list = append(list, Candidate{name, int64(len(content)), func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }, named})
	}
	return list
}

func TestChoosingLanguageAndMainFile(t *testing.T) {
	all := lang.Builtin()
	for _, c := range []struct {
		files           []Candidate
		asked, id, main string
	}{
		{candidates(false, "a.c", "a.h", "notes.docx"), "", "c", "a.c"},
		{candidates(false, "lib.c", "main.cc"), "", "cpp", "main.cc"},
		{candidates(true, "MAIN.C"), "", "c", "MAIN.c"},
		{candidates(true, "a.c"), "C++", "cpp", "a.c"},
		{candidates(true, "solution.txt"), "py", "python", "solution.py"},
		{candidates(false, "a.c", "gen.py"), "c", "c", "a.c"},
		{candidates(false, "a.py", "Main.py"), "", "python", "Main.py"},
		{candidates(false, "a.py", "b.py=from a import x"), "", "python", "b.py"},
		{candidates(false, "a.py", "b.py=if __name__ == '__main__':"), "", "python", "b.py"},
		{candidates(false, "feladó.py", "z.py=import Feladó"), "", "python", "z.py"},
		{candidates(false, "a-b.js", "z.js=require('./a-b')"), "", "javascript", "z.js"},
		{candidates(false, "a.py=import zz\nz = 1", "z.py=import a"), "", "python", "z.py"},
		{candidates(false, "pkg/__init__.py", "run.py"), "", "python", "run.py"},
		{candidates(true, "b.py", "a.py"), "", "python", "b.py"},
		{candidates(false, "a.rs=fn helper() {}", "b.rs=mod a;"), "", "rust", "b.rs"},
		{candidates(false, "a.pas=unit a;", "b.pas=program b;"), "", "pascal", "b.pas"},
		{candidates(false, "main_test.go", "z.go"), "", "go", "z.go"},
		{candidates(true, "@a.c"), "", "c", "x@a.c"},
		{candidates(true, "x.java=import a.*; final public\nclass Ünï {}"), "", "java", "Ünï.java"},
		{candidates(true, "x.java=/*\npublic class Old */ // public class No\n  public class New {}"), "", "java", "New.java"},
		{candidates(true, "x.java=class A { char c = '}'; String s = \"\\\"}\";\npublic class Inner {} } public class B {}"), "", "java", "B.java"},
		{candidates(true, "x.java=class A { String s = \"\"\"\n}\npublic class Text\"\"\"; }"), "", "java", "x.java"},
	} {
		if s, err := Choose(t.Context(), all, "here", c.files, c.asked, ""); err != nil || s.ID != c.id || s.Main != c.main {
			t.Errorf("%s: %v; want %s in %s, got %+v", c.files[0].Name, err, c.main, c.id, s)
		}
	}
}

func TestSourcesThatCannotBeChosen(t *testing.T) {
	all := lang.Builtin()
	for _, c := range []struct {
		files       []Candidate
		asked, want string
	}{
		{nil, "", "no source file"},
		{nil, "c", "holds no C source"},
		{candidates(false, "a.c", "b.py"), "", "more than one language (a.c, b.py)"},
		{candidates(false, "a.py", "b.py"), "", "cannot tell whether a.py or b.py"},
		{candidates(true, "a.txt=int main"), "", "cannot tell the language"},
		{candidates(true, "a.c"), "pyhton", `did you mean "python"`},
		{candidates(true, "a.c=int"), lang.Executable, "not an executable"},
		{nil, lang.Executable, "named by itself"},
		{candidates(true, "a=#!", "b=#!"), lang.Executable, "a single file"},
		{candidates(true, "a.c="+strings.Repeat(" ", int(maxSourceSize)+1)), "", "more than 16 MiB"},
		{candidates(false, slices.Repeat([]string{"a.c"}, maxSourceFiles+1)...), "", "more than 1000 files"},
	} {
		if _, err := Choose(t.Context(), all, "here", c.files, c.asked, ""); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %q", err, c.want)
		}
	}
}

func TestRepairsAreListed(t *testing.T) {
	s, err := Choose(t.Context(), lang.Builtin(), "here", candidates(false, "-a.c=\xef\xbb\xbfx", "b.h=\xff\xfey\x00"), "", "")
	must(t, err)
	want := []string{
		"-a.c: dropped the byte-order mark", "-a.c: built as x-a.c, since its name would be read as an option", "b.h: converted from UTF-16 to UTF-8",
	}
	if !slices.Equal(s.Repairs, want) || string(s.Files[0].Content)+string(s.Files[1].Content) != "xy" {
		t.Errorf("%q in %q", s.Repairs, s.Files)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func namesOf(files []File) (names []string) {
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

func TestNamesThatDifferInCase(t *testing.T) {
	files := []Candidate{{Name: "a.h"}, {Name: "A.h"}}
	if findClash(files, false) != "" || findClash(files, true) != "A.h" {
		t.Error("they clash only where case is ignored")
	}
}
