package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

const queryTimeout = 30 * time.Second

// Query runs one of the user's own tools to ask it something, such as its
// version, and returns what it prints. The tool runs unconfined and with the
// user's environment, since version managers need both: never pass it a
// contestant's file.
func Query(ctx context.Context, args, env []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Env = append(os.Environ(), env...)
	command.WaitDelay = time.Second
	killTreeOnCancel(command)
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		complaint, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return "", fmt.Errorf("%s: %w", strings.TrimSuffix(strings.Join(args, " ")+": "+complaint, ": "), err)
	}
	return stdout.String() + stderr.String(), nil
}
