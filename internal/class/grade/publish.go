package grade

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/class/gradebook"
	"github.com/judge/judge/internal/class/html"
	"github.com/judge/judge/internal/class/lms"
	"github.com/judge/judge/internal/class/sheet"
)

// sheets are what the instructor's own two files become.
type sheets struct {
	adjustmentsName string
	adjustments     []byte
	filled          *sheet.Filled
}

// applySheets turns raw scores into marks. It reads the adjustments anew, since they may be edited while a class is judged.
func (g *grading) applySheets(book *gradebook.Book) (made sheets, err error) {
	adjustments, name, err := g.folder.readAdjustments(book, g.plan.Download.Encoding)
	if err != nil {
		return sheets{}, err
	}
	var warnings []string
	made.adjustmentsName = name
	if made.adjustments, warnings, err = adjustments.Apply(book, g.policy); err == nil && g.sheet != nil {
		if made.filled, err = g.sheet.Fill(book); err == nil {
			warnings = append(warnings, made.filled.Warnings...)
		}
	}
	book.Warnings = slices.Concat(book.Warnings, warnings)
	return made, err
}

// dryRun finds a mistake in a sheet before the judging, and not minutes later.
func (g *grading) dryRun() error {
	draft := *g.book
	draft.Students = slices.Clone(draft.Students)
	_, err := g.applySheets(&draft)
	return err
}

// publish writes results.json last, since the next run takes it for the last whole one.
func (g *grading) publish(ctx context.Context) (*Summary, error) {
	made, err := g.applySheets(g.book)
	if err != nil {
		return nil, err
	}
	f := g.folder
	filled := g.filledOutputs(made.filled)
	if err := g.keepEdited(filled); err != nil {
		return nil, err
	}
	summary := &Summary{Progress: g.progress, Book: g.book, Moved: moves(f.previous, g.book.Students), Upload: g.uploadSteps()}
	unexplained := g.extendHistory(summary.Moved, time.Now())
	if g.sheet != nil {
		g.book.Warnings = append(g.sheet.ExtensionWarnings(g.book), g.book.Warnings...)
	}
	g.book.Warnings = slices.Concat(g.book.ReplacedWarnings(), g.unusedFileWarnings(made.adjustmentsName), g.unmarkedWarnings(), unexplained, g.book.Warnings)
	if err := f.write(made.adjustmentsName, made.adjustments); err != nil {
		return nil, err
	}
	if err := f.writeHistory(g.book.History); err != nil {
		return nil, err
	}
	var pages errgroup.Group
	pages.Go(func() error { return g.writeFeedback(ctx) })
	copiesPages, err := g.writeCopies(ctx)
	if err := cmp.Or(pages.Wait(), err); err != nil {
		return nil, err
	}
	outputs := append([]output{
		{Output{indexFile, "the class on one page"}, func(out io.Writer) error { return html.Index(out, g.book, copiesPages...) }},
		{Output{gradesFile, "the marks"}, g.book.WriteCSV},
	}, filled...)
	if g.hasMoodleZip() {
		outputs = append(outputs, output{Output{moodleZipFile, "the feedback, ready to upload after the marks"}, g.writeMoodleZip})
	} else if err := os.Remove(f.path(moodleZipFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err // An earlier run may have taken teams for people.
	}
	for _, o := range outputs {
		if err := f.render(o.Path, o.fill); err != nil {
			return nil, err
		}
		summary.Files = append(summary.Files, Output{f.path(o.Path), o.About})
	}
	summary.Files = append(summary.Files,
		Output{f.path(feedbackDir), "a page for each student"},
		Output{f.path(made.adjustmentsName), "edit it to change a mark, then run this again"})
	if err := cmp.Or(f.noteWritten(filled), f.noteWrittenFile(made.adjustmentsName, made.adjustments), f.render(resultsFile, g.book.WriteJSON)); err != nil {
		return nil, err
	}
	f.removeStale(g.book.Students, g.recordKeys())
	return summary, nil
}

// An output is a file that every run writes anew.
type output struct {
	Output
	fill func(io.Writer) error
}

func (g *grading) filledOutputs(filled *sheet.Filled) []output {
	if filled == nil {
		return nil
	}
	writer := func(content []byte) func(io.Writer) error {
		return func(out io.Writer) error {
			_, err := out.Write(content)
			return err
		}
	}
	outputs := []output{{Output{g.uploadName(), "your sheet, ready to upload"}, writer(filled.CSV)}}
	if name := filledName(g.plan.Sheet); name != g.uploadName() {
		outputs = append(outputs, output{Output{name, "the same as a workbook, which cannot be uploaded"}, writer(filled.Workbook)})
	}
	return outputs
}

// filledName keeps the copy from replacing the original or a file of ours, wherever the original lies.
func filledName(sheet string) string { return "filled-" + filepath.Base(sheet) }

// uploadName is that of the filled sheet as CSV, since Moodle and Canvas import nothing else.
func (g *grading) uploadName() string {
	name := filledName(g.plan.Sheet)
	if g.sheet.IsWorkbook() {
		return strings.TrimSuffix(name, filepath.Ext(name)) + ".csv"
	}
	return name
}

func (g *grading) writeMoodleZip(out io.Writer) error {
	return lms.WriteFeedbackZip(out, g.class.Students, func(i int) ([]byte, error) {
		return os.ReadFile(g.folder.path(g.book.Students[i].Feedback))
	})
}
