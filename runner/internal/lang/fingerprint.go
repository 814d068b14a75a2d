package lang

import (
	"context"

	"github.com/judge/judge/runner/internal/sandbox"
)

// Fingerprint covers all that a build and a run depend on, besides the submission.
func (b *Builder) Fingerprint(ctx context.Context, id string, language Language) (string, error) {
	toolchain, err := b.Toolchain(ctx, id, language)
	if err != nil {
		return "", err
	}
	return cacheKey(struct {
		Language  Language
		Toolchain string
		Packages  string
		Limits    BuildLimits
		Level     sandbox.Level
	}{language, toolchain.identity, toolchain.packages.sum(), b.options.Limits, b.sandbox.Abilities().Level}), nil
}

// BuildKey also covers the submission.
func (b *Builder) BuildKey(ctx context.Context, s *Input) (string, error) {
	language, err := b.Fingerprint(ctx, s.ID, s.Language)
	return cacheKey(s) + language, err
}
