package lang

import (
	"encoding/binary"
	"testing"
)

const (
	withArguments = "([Ljava/lang/String;)V"
	java17        = 61
	java25        = 69
)

// classWith makes a class file with a field and one method, after constants of every width.
func classWith(version, flags uint16, method, descriptor string) []byte {
	class := []byte("\xca\xfe\xba\xbe")
	numbers := func(list ...uint16) {
		for _, n := range list {
			class = binary.BigEndian.AppendUint16(class, n)
		}
	}
	numbers(0, version, 8)
	class = append(class, "\x05long....\x07cl\x0fmh.\x03int."...)
	for _, text := range []string{method, descriptor} {
		class = append(class, 1)
		numbers(uint16(len(text)))
		class = append(class, text...)
	}
	numbers(0x21, 3, 3, 1, 3)          // the class, and an interface
	numbers(1, 9, 6, 7, 1, 6, 0, 2, 0) // a field like the method, with an attribute
	numbers(1, flags, 6, 7, 0, 0)
	return class
}

func TestChoosingTheMainClass(t *testing.T) {
	classic, library := classWith(java17, 9, "main", withArguments), classWith(java17, 9, "solve", withArguments)
	for _, c := range []struct {
		name  string
		files []File
		want  string
	}{
		{"in a package", []File{{"Game.class", library}, {"a/b/X$Y.class", classic}}, "a.b.X$Y"},
		{"named after the source", []File{{"A.class", classic}, {"Game.class", classic}, {"Main.class", classic}}, "Game"},
		{"else Main", []File{{"A.class", classic}, {"Main.class", classic}}, "Main"},
		{"not static", []File{{"A.class", classWith(java17, 1, "main", withArguments)}}, ""},
		{"no arguments", []File{{"A.class", classWith(java17, 9, "main", "()V")}}, ""},
		{"Java 25", []File{{"A.class", classWith(java25, 0, "main", "()V")}}, "A"},
		{"classic first", []File{{"Game.class", classWith(java25, 0, "main", "()V")}, {"A.class", classic}}, "A"},
		{"not a class", []File{{"A.java", classic}}, ""},
	} {
		if got := mainClass(c.files, "src/Game.java"); got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzClassFile(f *testing.F) {
	whole := classWith(java25, 9, "main", withArguments)
	for end := range len(whole) + 1 {
		f.Add(whole[:end])
	}
	f.Fuzz(func(t *testing.T, class []byte) {
		if mainRank(class) > 0 && !Pattern("main").Matches(class) {
			t.Error("found a method whose name is not in the file")
		}
	})
}
