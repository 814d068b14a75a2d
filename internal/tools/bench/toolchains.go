//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// A toolchain is how an instructor's own script builds and runs a program, with the judge's optimisation and standard.
type toolchain struct {
	id, name   string
	file       string // in programs/median
	build, run string // for a shell, in the program's folder
	// locate prints the folder of the real compiler, since a version manager's shim would slow only the script.
	locate string
	target string
	rounds int
	// built is what go-judge must keep of a build. It is given only the system's folders, so it has no Go or Rust.
	built string
}

func toolchains() []toolchain {
	return []toolchain{
		{id: "c", rounds: 15, name: "C", file: "main.c", build: "gcc -O2 -std=gnu17 -o main main.c -lm", run: "./main", target: "at least 1.0×", built: "main"},
		{id: "cpp", rounds: 5, name: "C++", file: "main.cpp", build: "g++ -O2 -std=gnu++20 -o main main.cpp", run: "./main", target: "at least 1.8×", built: "main"},
		{id: "java", rounds: 3, name: "Java", file: "Main.java", build: "javac Main.java", run: "java Main", target: "at least 1.8×", built: "Main.class"},
		{id: "python", rounds: 7, name: "Python", file: "main.py", run: "python3 main.py", target: "at least 1.0×", built: "main.py",
			locate: `python3 -c 'import os, sys; print(os.path.dirname(sys.executable))'`},
		{id: "go", rounds: 3, name: "Go", file: "main.go", build: "go build -o main main.go", run: "./main"},
		{id: "rust", rounds: 5, name: "Rust", file: "main.rs", build: "rustc -O --edition=2021 -o main main.rs", run: "./main", locate: `echo "$(rustc --print sysroot)/bin"`},
	}
}

// searchPath returns the PATH for the toolchain's script, or an error if it is not installed.
func (t toolchain) searchPath(w *workDir) (string, error) {
	tool, _, _ := strings.Cut(strings.TrimSpace(t.build+" "+t.run), " ")
	if w.command("sh", "-c", "command -v "+tool).Run() != nil {
		return "", errors.New("not installed")
	}
	if t.locate == "" {
		return os.Getenv("PATH"), nil
	}
	folder, err := w.command("sh", "-c", t.locate).Output()
	if err != nil {
		return "", fmt.Errorf("does not work: %w", err)
	}
	return strings.TrimSpace(string(folder)) + ":" + os.Getenv("PATH"), nil
}
