package runner

// Language returns the id of the language in which a source would be built, and builds
// nothing. If no program can be chosen, the error matches [problems.ErrInput].
func (r *Runner) Language(source Source) (string, error) {
	submission, err := r.languages.Choose(source.origin, source.files, source.Language)
	if err != nil {
		return "", source.noteUnused(&Report{}, err)
	}
	return submission.ID, nil
}
