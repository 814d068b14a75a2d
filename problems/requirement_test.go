package problems

import "testing"

func TestRequires(t *testing.T) {
	enterFolder(t)
	write(t, "p/tests/1.in", "")
	write(t, "p/tests/1.ans", "")
	write(t, "p/problem.yaml", "requires:\n  - about: notes\n    files: ['*.PDF', leírás.*]\n")
	required := mustLoad(t, "p", "").Requires[0]
	for name, want := range map[string]bool{"a.zip/doc/x.pdf": true, "LEI\u0301RA\u0301S.txt": true, "x.pdf/main.c": false} {
		if required.Matches(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
	for entry, want := range map[string]string{
		"{files: [a]}": "say what is required", "{about: notes}": "say which names",
		"{about: notes, files: ['[']}": "no pattern", "{about: notes, files: [doc/a]}": "without folders",
	} {
		write(t, "p/problem.yaml", "requires: ["+entry+"]")
		_, err := Load("p", "")
		checkInputError(t, err, want)
	}
}
