package sandbox

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	actorFlag     = "-act"
	actorLifetime = 40 * time.Second
	directLevel   = "direct"
)

// actor is the command line on which this binary acts out a verb.
func actor(t *testing.T, verb string, args ...string) []string {
	return append([]string{executable(t), actorFlag, verb}, args...)
}

// act is a bounded program that needs no C compiler.
func act(verb string, args []string) int {
	time.AfterFunc(actorLifetime, func() { os.Exit(99) })
	number := func() int { n, _ := strconv.Atoi(args[0]); return n }
	var err error
	switch verb {
	case "exit":
		return number()
	case "echo":
		fmt.Fprint(os.Stderr, strings.Join(args, "|"), os.Getenv("GREETING"), os.Getenv("SECRET"))
		_, err = io.Copy(os.Stdout, os.Stdin)
	case "rename":
		err = os.Rename(args[0], args[1])
	case "print":
		_, err = os.Stdout.Write(make([]byte, number()*mib))
	case "fill":
		if err = os.WriteFile("file", make([]byte, number()*mib), 0o644); err == nil {
			time.Sleep(actorLifetime)
		}
	case "sleep":
		time.Sleep(actorLifetime)
	case "spin":
		for start := time.Now(); time.Since(start) < actorLifetime; {
			runtime.Gosched()
		}
	case "hold":
		memory := make([]byte, number()*mib)
		for i := 0; i < len(memory); i += 4096 {
			memory[i] = 1
		}
		time.Sleep(actorLifetime)
		runtime.KeepAlive(memory)
	case "call":
		err = callAndStay(args[0])
	case "abandon", "accompany":
		if err = startCaller(args[0]); err == nil && verb == "accompany" {
			time.Sleep(actorLifetime)
		}
	case "judge":
		err = judge(args[0], args[1:])
	default:
		err = fmt.Errorf("unknown verb %q", verb)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// callAndStay holds a connection to the test for as long as it lives.
func callAndStay(address string) error {
	line, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	fmt.Println("ready")
	_, err = io.Copy(io.Discard, line)
	return err
}

func startCaller(address string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	child := exec.Command(self, actorFlag, "call", address)
	output, err := child.StdoutPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	fmt.Print(line)
	return err
}

// judge runs one job, and expects to be killed meanwhile.
func judge(level string, args []string) error {
	options := Options{Level: Level(level)}
	if level == directLevel {
		options = Options{Level: None, NoCgroups: true}
	}
	s, err := New(options)
	if err != nil {
		return err
	}
	if level == directLevel {
		s.host = directHost{}
	}
	box, err := s.NewBox(View{Toolchain: args[:1]})
	if err != nil {
		return err
	}
	_, err = box.Run(context.Background(), Job{Args: args, Stdout: os.Stdout, Limits: roomy()})
	return err
}

// startJudge returns once the judge's job has printed a line.
func startJudge(t *testing.T, level string, args []string) *exec.Cmd {
	t.Helper()
	line := actor(t, "judge", append([]string{level}, args...)...)
	command := exec.Command(line[0], line[1:]...)
	command.Stderr = os.Stderr
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { kill(command) })
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "ready\n" {
		t.Fatalf("the job printed %q: %v", line, err)
	}
	return command
}

func kill(command *exec.Cmd) { _, _ = command.Process.Kill(), command.Wait() }

// privateTemp points the test, and the judges that it starts, at a temporary folder of their own.
func privateTemp(t *testing.T) string {
	dir := t.TempDir()
	t.Cleanup(func() { check(t, removeTree(filepath.Dir(dir))) }) // Under Wine, the testing package cannot.
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	return dir
}

func names(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
