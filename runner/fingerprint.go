package runner

import "context"

// Fingerprint changes with anything on the runner's side that can change a report on a
// program in a language: its commands, its toolchain, the limits of a build, the isolation.
func (r *Runner) Fingerprint(ctx context.Context, language string) (string, error) {
	return r.builder.Fingerprint(ctx, language, r.languages[language])
}
