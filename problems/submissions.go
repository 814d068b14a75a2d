package problems

import "strings"

// readJury reads what a package has for checking itself.
func (p *Problem) readJury(folder tree) error {
	p.Examples = readSubmissions(folder)
	return nil
}

// readSubmissions passes over those that cannot be read, since judging does not need them.
func readSubmissions(folder tree) (examples []Example) {
	for _, verdict := range sourcesIn(folder, "submissions") {
		for _, name := range sourcesIn(folder, verdict) {
			if program, err := innerPath(name).program(folder); err == nil && len(program.Files) > 0 {
				examples = append(examples, Example{Name: strings.TrimPrefix(name, "submissions/"), File: program.Files[0], Others: program.Files[1:]})
			}
		}
	}
	return examples
}
