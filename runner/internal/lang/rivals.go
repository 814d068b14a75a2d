package lang

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// startsProgram reports whether a source has the language's entry, outside comments where they are known.
func (l Language) startsProgram(f File) bool {
	return l.Entry.Matches(f.Content) && (l.Syntax == "" || l.Entry.Matches(l.Syntax.code(f.Content)))
}

// findRivals notes the other sources that could be the program. Tied are those that no rule tells from the main one.
func (s *Submission) findRivals(sources, tied []File) {
	scripts := s.Language.Run.uses("main")
	if len(sources) < 2 || !scripts && !s.Language.startsProgram(tied[0]) {
		return
	}
	s.settled, s.copies = true, true
	for _, file := range sources {
		rival := s.Language.startsProgram(file)
		if scripts {
			rival = !slices.Contains(s.Sources, file.Name) && len(bytes.TrimSpace(file.Content)) > 0 && stem(file.Name) != "__init__"
		}
		if rival && file.Name != s.Main {
			s.rivals = append(s.rivals, file.Name)
			isCopy := bytes.Equal(file.Content, tied[0].Content)
			s.settled = s.settled && (isCopy || !slices.ContainsFunc(tied, func(f File) bool { return f.Name == file.Name }))
			s.copies = s.copies && isCopy
		}
	}
	// Where two mains cannot be built together, nothing is chosen until a build fails.
	if len(s.rivals) > 0 && (s.Language.Run.uses("class") || s.Language.needsMain()) {
		s.noteChoice()
	}
}

func (s *Submission) noteChoice() {
	s.chosen = true
	s.note("%s: taken as the program, and not %s", s.Main, s.listRivals())
}

func (s *Submission) listRivals() string {
	const most = 3
	if len(s.rivals) > most {
		return fmt.Sprintf("%s or %d more", strings.Join(s.rivals[:most], ", "), len(s.rivals)-most)
	}
	return strings.Join(s.rivals, " or ")
}

func (s *Submission) dropRivals() {
	if len(s.rivals) > 0 {
		s.Sources = slices.DeleteFunc(s.Sources, func(name string) bool { return slices.Contains(s.rivals, name) })
		s.noteChoice()
	}
}

// OtherPrograms says that another source may be the one that was meant, or nothing. That is
// in question after any failure, since main.c may be the draft of main_final.c.
func (s *Submission) OtherPrograms(built, passedAny bool) string {
	if len(s.rivals) == 0 || built && !s.chosen || s.copies && passedAny {
		return ""
	}
	return fmt.Sprintf("there is more than one program: it may not be %s that was meant, but %s", s.Main, s.listRivals())
}
