package server

import (
	"cmp"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/api"
	"github.com/judge/judge/internal/textfile"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
)

// A solutionForm is what the template "submit" is given.
type solutionForm struct {
	Problem, Code, Language, Fault string
	Languages                      []languageChoice
	MaxSize                        units.Size
	MaxFiles                       int
}

type languageChoice struct{ ID, Name string }

func (s *Server) newSolutionForm(problem string) solutionForm {
	form := solutionForm{Problem: problem, MaxSize: api.MaxUploadSize, MaxFiles: api.MaxUploadFiles}
	for _, id := range s.options.Languages.IDs() {
		form.Languages = append(form.Languages, languageChoice{id, cmp.Or(s.options.Languages[id].Name, id)})
	}
	slices.SortFunc(form.Languages, func(a, b languageChoice) int { return cmp.Compare(a.Name, b.Name) })
	return form
}

// postSolution gives the pasted code back whatever goes wrong, even if the session has ended.
func (s *Server) postSolution(r *request) error {
	var id int64
	var err error
	if r.user.ID != 0 {
		id, err = s.submit(r)
	} else if _, err = readUpload(r); err == nil {
		err = refuse(http.StatusUnauthorized, "you are no longer signed in")
	}
	if err == nil {
		return r.redirect(submissionPath(id))
	}
	form := s.newSolutionForm(r.PathValue("name"))
	form.Code, form.Language = r.PostForm.Get("code"), r.PostForm.Get("language")
	return refuseForm(err, func(status int, fault string) error {
		form.Fault = fault
		return s.render(r, status, "again.html", "Nothing was submitted", form)
	})
}

// refuseForm shows a form again with what is wrong, and passes on a failure of our own for the log.
func refuseForm(cause error, show func(status int, fault string) error) error {
	status, fault := describeError(cause)
	if err := show(status, fault); err != nil || status != http.StatusInternalServerError {
		return err
	}
	return cause
}

func (s *Server) editPage(r *request) error {
	submission, err := s.ownSubmission(r)
	if err != nil {
		return err
	}
	files, err := s.store.Files(r.Context(), submission.ID)
	if err != nil {
		return err
	}
	form := s.newSolutionForm(submission.Problem)
	if form.Code, form.Language = s.asPasted(files); form.Code == "" {
		return refuse(http.StatusNotFound, "only a submission of one source file can be edited here")
	}
	form.Language = cmp.Or(submission.Language, form.Language)
	return s.render(r, http.StatusOK, "again.html", "Edit #"+strconv.FormatInt(submission.ID, 10)+" and submit again", form)
}

// asPasted returns no code unless the files are one source that a form holds without loss.
func (s *Server) asPasted(files []problems.File) (code, language string) {
	if len(files) != 1 {
		return "", ""
	}
	language, unknown := s.options.Languages.Lookup(path.Ext(files[0].Name))
	content, err := files[0].Bytes()
	if unknown != nil || err != nil || textfile.IsBinary(content) {
		return "", ""
	}
	if code = string(textfile.CleanBytes(content)); !utf8.ValidString(code) || strings.ContainsRune(code, 0) {
		return "", ""
	}
	return code, language
}

func submissionPath(id int64) string { return "/submissions/" + strconv.FormatInt(id, 10) }
