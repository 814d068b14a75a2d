//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// A peer is a go-judge server on loopback. It runs as an ordinary user, since as root it makes cgroups outside ours.
type peer struct {
	server *exec.Cmd
	url    string
}

// A peerFile is one of these: a text, a file that the server holds, or an output to collect.
type peerFile struct {
	Content *string `json:"content,omitempty"`
	FileID  string  `json:"fileId,omitempty"`
	Name    string  `json:"name,omitempty"`
	Max     int     `json:"max,omitempty"`
}

type peerCommand struct {
	Args          []string            `json:"args"`
	Env           []string            `json:"env,omitempty"`
	CPULimit      time.Duration       `json:"cpuLimit"`
	MemoryLimit   int64               `json:"memoryLimit"`
	ProcLimit     int                 `json:"procLimit"`
	Files         []peerFile          `json:"files"`
	CopyIn        map[string]peerFile `json:"copyIn"`
	CopyOutCached []string            `json:"copyOutCached,omitempty"`
}

type peerResult struct {
	Status, Error string
	Files         struct{ Stdout, Stderr string }
	FileIDs       map[string]string
}

// startPeer returns nil if go-judge is not on the PATH.
func startPeer(w *workDir, workers int) (*peer, error) {
	path, err := exec.LookPath("go-judge")
	if err != nil {
		return nil, nil //nolint:nilerr // A peer is optional.
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := listener.Addr().String()
	if err := errors.Join(listener.Close(), os.WriteFile(w.path("mount.yaml"), peerMounts(), 0o644)); err != nil {
		return nil, err
	}
	p := &peer{url: "http://" + address}
	p.server = unprivileged(w.command(path, "-http-addr", address, "-parallelism", strconv.Itoa(workers), "-mount-conf", "mount.yaml", "-silent", "-release"))
	if err := p.server.Start(); err != nil {
		return nil, err
	}
	for range 100 {
		time.Sleep(50 * time.Millisecond)
		if _, err = p.upload(w.path("mount.yaml")); err == nil {
			return p, nil
		}
	}
	p.stop()
	return nil, fmt.Errorf("go-judge does not answer: %w", err)
}

// peerMounts add the JDK's settings to the system's folders.
func peerMounts() []byte {
	java, _ := filepath.Glob("/etc/java*") // The pattern is well formed.
	text := []byte("proc: true\nworkDir: /w\nmount:\n- {type: tmpfs, target: /w}\n- {type: tmpfs, target: /tmp}\n")
	for _, path := range append(java, "/bin", "/lib", "/lib64", "/usr", "/etc/ld.so.cache", "/etc/alternatives", "/dev/null", "/dev/urandom") {
		text = fmt.Appendf(text, "- {type: bind, source: %q, target: %[1]q, readonly: %t}\n", path, !strings.HasPrefix(path, "/dev/"))
	}
	return text
}

func (p *peer) stop() {
	_ = p.server.Process.Signal(syscall.SIGTERM)
	_ = p.server.Wait()
}

func (p *peer) upload(path string) (file peerFile, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return file, err
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", filepath.Base(path))
	if err == nil {
		_, err = part.Write(content)
	}
	if err := errors.Join(err, form.Close()); err != nil {
		return file, err
	}
	err = post(p.url+"/file", form.FormDataContentType(), &body, &file.FileID)
	return file, err
}

// run fails unless the command ends well and prints the answer.
func (p *peer) run(command peerCommand, input, answer string) (peerResult, error) {
	// Without cgroups its memory limit is on the address space, of which a JVM takes much.
	command.CPULimit, command.MemoryLimit, command.ProcLimit = 10*time.Second, 8<<30, 128
	command.Files = []peerFile{{Content: &input}, {Name: "stdout", Max: 10240}, {Name: "stderr", Max: 10240}}
	request, err := json.Marshal(map[string][]peerCommand{"cmd": {command}})
	var results []peerResult
	if err := errors.Join(err, post(p.url+"/run", "application/json", bytes.NewReader(request), &results)); err != nil {
		return peerResult{}, err
	}
	if len(results) != 1 || results[0].Status != "Accepted" || results[0].Files.Stdout != answer {
		return peerResult{}, fmt.Errorf("go-judge answered %+v", results)
	}
	return results[0], nil
}

func (p *peer) judgeSums(program string, count int) error {
	file, err := p.upload(program)
	for i := 0; i < count && err == nil; i++ {
		_, err = p.run(peerCommand{Args: []string{"sum"}, CopyIn: map[string]peerFile{"sum": file}}, fmt.Sprintln(i, 1), fmt.Sprintln(i+1))
	}
	return err
}

// gradeClass gives it the loop's commands, one request for each.
func (p *peer) gradeClass(r *race, class string) error {
	var students errgroup.Group
	students.SetLimit(runtime.GOMAXPROCS(0) + 1)
	sources, _ := filepath.Glob(filepath.Join(r.path(class), "*", r.file)) // The pattern is well formed.
	env := []string{"PATH=/usr/local/bin:/usr/bin:/bin"}
	for _, source := range sources {
		students.Go(func() error {
			file, err := p.upload(source)
			if err == nil && r.build != "" {
				var result peerResult
				result, err = p.run(peerCommand{Args: strings.Fields(r.build), Env: env, CopyIn: map[string]peerFile{r.file: file}, CopyOutCached: []string{r.built}}, "", "")
				file = peerFile{FileID: result.FileIDs[r.built]}
			}
			for i := 0; i < smallTests && err == nil; i++ {
				input, answer := medianTest(i)
				_, err = p.run(peerCommand{Args: strings.Fields(r.run), Env: env, CopyIn: map[string]peerFile{r.built: file}}, input, answer)
			}
			return err
		})
	}
	return students.Wait()
}

func post[T any](url, contentType string, body io.Reader, answer *T) error {
	response, err := http.Post(url, contentType, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body) // To its end, so that the connection is used again.
	return errors.Join(err, json.Unmarshal(text, answer))
}
