package sandbox

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

func TestUnknownLevel(t *testing.T) {
	temp := privateTemp(t)
	if _, err := New(Options{Level: "fortress"}); err == nil || !strings.Contains(err.Error(), `"fortress"`) {
		t.Errorf("New = %v", err)
	}
	if left := names(t, temp); len(left) > 0 {
		t.Errorf("New left %q", left)
	}
}

func TestLevelNoneSaysThatItDoesNotIsolate(t *testing.T) {
	a := newSandbox(t, Options{Level: None}).Abilities()
	if a.Level != None || a.Why == "" || a.NextUp == "" || len(a.Caveats) == 0 || a.Caveats[0] != caveatNotIsolated {
		t.Errorf("Abilities = %+v", a)
	}
}

func TestOurFaultsAreErrors(t *testing.T) {
	broken := errors.New("broken")
	echo := actor(t, "echo")
	for name, job := range map[string]Job{
		"no program":          {Limits: roomy()},
		"no limits":           {Args: echo},
		"a NUL byte":          {Args: actor(t, "echo", "a\x00b"), Limits: roomy()},
		"a file outside":      {Args: echo, Limits: roomy(), Files: []File{textFile("../file", "")}},
		"an unreadable file":  {Args: echo, Limits: roomy(), Files: []File{{Name: "file", Open: func() (io.ReadCloser, error) { return nil, broken }}}},
		"a sink that is full": {Args: actor(t, "print", "1"), Limits: roomy(), Stdout: writerFunc(func([]byte) (int, error) { return 0, broken })},
	} {
		t.Run(name, func(t *testing.T) {
			if result, err := newBox(t, newSandbox(t, Options{Level: None}), View{}).Run(t.Context(), job); err == nil {
				t.Errorf("Run = %+v", result)
			}
		})
	}
}

func TestQuery(t *testing.T) {
	if got, err := Query(t.Context(), actor(t, "echo", "v1"), []string{"GREETING=!"}); err != nil || !strings.HasPrefix(got, "v1!") {
		t.Errorf("Query = %q, %v", got, err)
	}
	if _, err := Query(t.Context(), actor(t, "dance"), nil); err == nil || !strings.Contains(err.Error(), "unknown verb") {
		t.Errorf("want the tool's complaint, got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := Query(ctx, actor(t, "sleep"), nil); err == nil {
		t.Error("a cancelled query succeeded")
	}
}
