package problems

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// enterFolder makes an empty current folder, with a test of each name.
func enterFolder(t *testing.T, tests ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range tests {
		write(t, name+".in", "")
		write(t, name+".ans", "")
	}
}

func write(t *testing.T, name, content string) {
	t.Helper()
	must(t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustLoad(t *testing.T, name, workspace string) *Problem {
	t.Helper()
	problem, err := Load(name, workspace)
	must(t, err)
	return problem
}

// checkTests takes the tests in order, each as name=points.
func checkTests(t *testing.T, p *Problem, want string) {
	t.Helper()
	var tests []string
	for _, test := range p.Tests {
		tests = append(tests, fmt.Sprintf("%s=%.4g", test.Name, test.Points))
	}
	if got := strings.Join(tests, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func checkInputError(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.Is(err, ErrInput) || !strings.Contains(filepath.ToSlash(err.Error()), want) {
		t.Errorf("got %v, want an input error with %s", err, want)
	}
}
