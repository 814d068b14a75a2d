// Package pages writes a class's marks and a student's feedback as HTML.
package pages

import (
	"html/template"
	"io"

	"github.com/judge/judge/internal/gradebook"
)

// Index writes the instructor's page.
func Index(w io.Writer, book *gradebook.Book) error {
	_, err := io.WriteString(w, "<!doctype html><title>"+template.HTMLEscapeString(book.Title)+"</title>")
	return err
}

// Feedback writes a student's page.
func Feedback(w io.Writer, _ *gradebook.Book, student *gradebook.Student, _ []gradebook.Source) error {
	_, err := io.WriteString(w, "<!doctype html><title>"+template.HTMLEscapeString(student.Name)+"</title>")
	return err
}
