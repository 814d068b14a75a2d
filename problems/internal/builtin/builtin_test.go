package builtin

import (
	"bytes"
	"io/fs"
	"testing"

	"github.com/judge/judge/testcases"
)

func TestTheShippedTestsAreFresh(t *testing.T) {
	const fix = "run go generate ./testcases"
	want, err := TestFiles()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range want {
		if got, err := fs.ReadFile(testcases.Files(), name); err != nil || !bytes.Equal(got, content) {
			t.Errorf("testcases/%s is missing or stale: %s", name, fix)
		}
	}
	shipped, _ := fs.Glob(testcases.Files(), "*/*/*") // The pattern is valid.
	for _, name := range shipped {
		if _, ok := want[name]; !ok {
			t.Errorf("testcases/%s has no recipe: %s", name, fix)
		}
	}
}
