package runner

import (
	"context"
	"errors"
	"slices"

	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/textfile"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/source"
)

// A Source is a contestant's files.
type Source struct {
	// Language is an id, a name or an extension. If empty, the files' names decide.
	Language string
	// Strict turns off the repairs that forgive what the language itself does not allow.
	Strict bool

	handIn source.HandIn
	scope  source.Scope
	kept   *keptResults // nil unless it is rejudged
}

// NewSource makes a source of files, whose names are relative paths with slashes.
func NewSource(files ...problems.File) (Source, error) { return sourceOf(source.Named(files...)) }

// ReadSource takes files, folders and archives. It unpacks the archives at once,
// and reads the other files only when it is built.
func ReadSource(paths ...string) (Source, error) { return ReadEncodedSource("", paths...) }

// ReadEncodedSource is [ReadSource] with the code page, such as "CP852", of the
// names in archives that are not UTF-8. If that is empty, their bytes are escaped.
func ReadEncodedSource(nameEncoding string, paths ...string) (Source, error) {
	return sourceOf(source.Read(nameEncoding, paths...))
}

// HandIn makes a source of what one student handed in, as [ReadEncodedSource]
// does of a folder: archives are unpacked, and litter and ready executables are
// passed over. Its errors match [problems.ErrInput].
func HandIn(files []problems.File, nameEncoding string) (Source, error) {
	return sourceOf(source.Whole(files, nameEncoding))
}

// Files returns the sources and headers in any of the languages, as they were handed
// in. It leaves out backups, unit tests and what a build made, and builds nothing.
func (s Source) Files(languages Languages) (files []problems.File) {
	for _, file := range s.handIn.Sources(languages) {
		files = append(files, problems.File{Name: file.Name, Size: file.Size, Open: file.Open})
	}
	return files
}

func sourceOf(handIn source.HandIn, err error) (Source, error) { return Source{handIn: handIn}, err }

func (s Source) choose(ctx context.Context, languages Languages, encoding string) (*source.Submission, error) {
	return s.scope.Choose(ctx, languages, s.handIn.Origin, s.handIn.Files, s.Language, textfile.Encoding(encoding))
}

// Language returns the id of the language in which a source would be built, and builds
// nothing. If no program can be chosen, the error matches [problems.ErrInput].
func (r *Runner) Language(source Source) (string, error) {
	return r.LanguageFor(context.Background(), &problems.Problem{}, source)
}

// LanguageFor is [Runner.Language] among the files and languages that a problem wants. It gives up when ctx ends.
func (r *Runner) LanguageFor(ctx context.Context, problem *problems.Problem, source Source) (string, error) {
	allowed, err := r.AllowedLanguages(problem)
	if err == nil {
		source.scope, err = scopeOf(problem, allowed)
	}
	if err != nil {
		return "", err
	}
	submission, err := source.choose(ctx, r.languages, problem.Encoding)
	if err != nil {
		return "", source.noteUnused(&Report{}, err)
	}
	return submission.ID, nil
}

// noteUnused keeps an archive that was left out from going unnoticed. It returns
// the error of the judging, with that archive as a likely cause.
func (s Source) noteUnused(report *Report, err error) error {
	if len(s.handIn.Unused) == 0 {
		return err
	}
	if errors.Is(err, problems.ErrInput) {
		return fault.Inputf("%w; besides, %w", err, s.handIn.Unused[0])
	}
	const shown = 5
	for _, reason := range s.handIn.Unused[:min(len(s.handIn.Unused), shown)] {
		report.Hints = append(report.Hints, Hint{ID: "unused-archive", Text: "An archive was not judged: " + reason.Error() + "."})
	}
	inFull := report.Verdict == Accepted && !slices.ContainsFunc(report.Tests, func(t TestResult) bool { return t.Partial })
	if err == nil && !inFull && report.Doubt == "" {
		report.Doubt = "an archive that was not judged may hold better work: " + s.handIn.Unused[0].Error()
	}
	return err
}
