// Package html writes a class's marks and a student's feedback as HTML.
// A page is one file that asks nothing of the network, and the same book
// always gives the same bytes. All functions are safe for concurrent use.
package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"

	"github.com/judge/judge/internal/text/escape"
	"github.com/judge/judge/internal/text/units"
)

var (
	//go:embed assets/*.html
	templateFiles embed.FS
	//go:embed assets/base.css
	baseStyle string
	//go:embed assets/report.css
	reportStyle string
	//go:embed assets/index.css
	indexStyle string
	//go:embed assets/index.js
	indexScript string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(Funcs()).ParseFS(templateFiles, "assets/*.html"))
})

// Funcs are for a template, in which every text of a user's passes through line, lines, name, text or sentence.
func Funcs() template.FuncMap {
	return template.FuncMap{
		"line":     line,
		"name":     func(name string) string { return escape.Name(clip(name)) },
		"text":     escape.Text,
		"lines":    func(message string) string { return escape.Text(clip(message)) },
		"sentence": func(message string) string { return escape.Sentence(escape.Prose(clip(message))) },
		"points":   escape.Points,
		"count":    units.Count,
		"source":   Source,
	}
}

// Stylesheet styles what Report and Source return, and plain HTML with navigation, forms and tables.
func Stylesheet() string { return baseStyle + reportStyle }

// A frame is what a page holds apart from its content.
type frame struct {
	Title  string
	Style  template.CSS
	Script template.JS
}

// Policy allows the page its own style and script, and nothing else.
func (f frame) Policy() string {
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + hashSource(string(f.Style))
	if f.Script != "" {
		policy += "; script-src " + hashSource(string(f.Script))
	}
	return policy
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// maxLine is how many characters of a line are shown.
const maxLine = 1000

func line(text string) string { return escape.Line(clip(text)) }

func clip(text string) string {
	if len(text) <= maxLine {
		return text
	}
	// Stray continuation bytes count as no character, so bytes are bounded too.
	if start, _ := escape.SplitAt(text[:min(len(text), 4*maxLine)], maxLine); len(start) < len(text) {
		return start + "…"
	}
	return text
}

// excerpt keeps the first and last lines of a text, and says how many lay between.
func excerpt(text string, first, last int) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	if between := len(lines) - first - last; between > 1 {
		lines = append(append(lines[:first], "… "+units.Count(between, "more line")+" …"), lines[len(lines)-last:]...)
	}
	for i := range lines {
		lines[i] = clip(lines[i])
	}
	return strings.Join(lines, "\n")
}
