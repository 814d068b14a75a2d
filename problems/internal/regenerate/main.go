// Regenerate rewrites the built-in problems' tests in the folder that it is given.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/judge/judge/problems/internal/builtin"
)

func main() {
	if err := regenerate(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "regenerate:", err)
		os.Exit(1)
	}
}

func regenerate(args []string) error {
	if len(args) != 1 {
		return errors.New("run it with: go generate ./testcases")
	}
	files, err := builtin.TestFiles()
	if err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(args[0], name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	return removeOthers(args[0], files)
}

func removeOthers(dir string, kept map[string][]byte) error {
	for problem := range builtin.All() {
		paths, err := filepath.Glob(filepath.Join(dir, problem, "*", "*"))
		if err != nil {
			return err
		}
		for _, path := range paths {
			name := problem + "/" + filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
			if _, ok := kept[name]; !ok && (filepath.Ext(name) == ".in" || filepath.Ext(name) == ".ans") {
				if err := os.Remove(path); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
