package archive

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestUnpack(t *testing.T) {
	main, header := item{"main.c", "new"}, item{"a.h", "h"}
	litter := []item{main, {"leiras.docx", zipOf(t, item{"x.c", ""})}, {"lib.JAR", zipOf(t, item{"X.java", ""})}, {"a.out", "\x7fELF"}}
	for name := range strings.FieldsSeq("__MACOSX/main.c ._main.c .vs/x.c .git/y.c obj/z.cs bin/Debug/t.cs x64/Release/u.c MAIN.EXE Main.class ~$a.txt Thumbs.db") {
		litter = append(litter, item{name, "junk"})
	}
	for name, c := range map[string]struct {
		in           []item
		want, unused string
	}{
		"litter":             {[]item{{"a.zip", zipOf(t, litter...)}}, "a.zip/main.c=new", ""},
		"litter in a stream": {[]item{{"a.tgz", tgzOf(t, litter...)}}, "a.tgz/main.c=new", ""},
		"a source in bin":    {[]item{{"a", zipOf(t, item{"bin/main.c", "1"}, item{"Debug/b.c", "2"})}}, "a/Debug/b.c=2 a/bin/main.c=1", ""},
		"nested, misnamed":   {[]item{{"a.rar", zipOf(t, item{"b.c", rarOf(t, item{"c", tgzOf(t, main)})})}}, "a.rar/b.c/c/main.c=new", ""},
		"one file in gzip":   {[]item{{"main.c.gz", gzipOf(t, "new")}}, "main.c.gz/main.c=new", ""},
		"from a level up":    {[]item{{"a.zip", zipOf(t, item{"../main.c", "new"})}}, "a.zip/main.c=new", ""},
		"loose and packed":   {[]item{main, {"a.zip", zipOf(t, item{"hw/main.c", "new"}, item{"doc.txt", "d"})}}, "main.c=new", ""},
		"more is packed":     {[]item{main, {"a.zip", zipOf(t, main, header)}}, "a.zip/a.h=h a.zip/main.c=new", ""},
		"packed twice":       {[]item{{"a.zip", zipOf(t, main)}, {"b.rar", rarOf(t, main)}}, "a.zip/main.c=new", ""},
		"other work":         {[]item{main, {"a.zip", zipOf(t, item{"b.c", "b"})}}, "main.c=new a.zip/b.c=b", ""},
		"another version":    {[]item{main, {"a.zip", zipOf(t, item{"main.c", "old"})}}, "main.c=new", "a.zip holds another version"},
		"beside a bad one":   {[]item{{"a.zip", zipOf(t, main, item{"b.7z", ""})}}, "a.zip/main.c=new", "b.7z in a.zip cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			contents, err := Unpack(loose(c.in...), "", smallLimits())
			must(t, err)
			if got := strings.Join(shown(t, contents.Files), " "); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if unused := errors.Join(contents.Unused...); c.unused != "" {
				wantRefusal(t, unused, c.unused)
			} else {
				must(t, unused)
			}
		})
	}
}

func TestUnpackNamesDocuments(t *testing.T) {
	contents, err := Unpack(loose(item{"a", tgzOf(t, item{"b.pdf", "x"}, item{"empty.txt", ""}, item{"._c.pdf", "x"})}), "", smallLimits())
	if must(t, err); !slices.Equal(contents.Names, []string{"a", "a/b.pdf"}) {
		t.Errorf("got %q", contents.Names)
	}
}

func TestUnpackRefuses(t *testing.T) {
	deep := zipOf(t, item{"main.c", ""})
	for range 3 {
		deep = zipOf(t, item{"in.zip", deep})
	}
	// Each is within the limits, and together they are not.
	many := func(count, size int) string {
		var items []item
		for i := range 10 {
			items = append(items, item{fmt.Sprintf("%d.zip", i), zipOf(t, repeated(count, size)...)})
		}
		return zipOf(t, items...)
	}
	for want, packed := range map[string]string{
		"more than 3 deep":               deep,
		"more than 50 files":             many(10, 0),
		"unpacks to more than":           many(1, 60_000),
		"a.c in a.zip shares its name":   zipOf(t, item{"a.c", "1"}, item{"a.c", "2"}),
		"a.zip is damaged or incomplete": zipOf(t, item{"a.c", "1"})[:50],
	} {
		contents, err := Unpack(loose(item{"a.zip", packed}, item{"notes.txt", "x"}), "", smallLimits())
		wantRefusal(t, errors.Join(append(contents.Unused, err)...), want)
	}
}
