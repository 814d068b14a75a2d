package lang

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"
)

// A Syntax names the family of a language whose strings are bytes.
type Syntax string

const (
	syntaxC      Syntax = "c"
	syntaxPascal Syntax = "pascal"
)

// Check reports a syntax that is not known.
func (s Syntax) Check() error {
	if s != "" && s != syntaxC && s != syntaxPascal {
		return fmt.Errorf("write %s or %s, not %q", syntaxC, syntaxPascal, s)
	}
	return nil
}

// These find comments and literals. In C, a number comes first, since it may hold an apostrophe.
var (
	notCodeInC = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)\b\d[\w']*|//[^\r\n]*|/\*.*?\*/|R"\w*\(.*?\)\w*"|"(?:\\\r\n|\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	})
	notCodeInPascal = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)//[^\r\n]*|\{.*?\}|\(\*.*?\*\)|'[^'\n]*'`)
	})
)

type pieceKind int

const (
	plainCode pieceKind = iota
	comment
	stringLiteral
	characterLiteral
)

type piece struct {
	kind pieceKind
	text []byte
}

// split cuts a source into pieces that add up to it.
func (s Syntax) split(source []byte) []piece {
	notCode := notCodeInC
	if s == syntaxPascal {
		notCode = notCodeInPascal
	}
	var pieces []piece
	done := 0
	for _, at := range notCode().FindAllIndex(source, -1) {
		text, kind := source[at[0]:at[1]], comment
		switch first := text[0]; {
		case first >= '0' && first <= '9':
			continue
		case first == '\'' && (s != syntaxPascal || len(text) == len("'a'")):
			kind = characterLiteral
		case first == '\'' || first == '"' || first == 'R':
			kind = stringLiteral
		}
		pieces, done = append(pieces, piece{plainCode, source[done:at[0]]}, piece{kind, text}), at[1]
	}
	return append(pieces, piece{plainCode, source[done:]})
}

// code puts a space for each comment and literal.
func (s Syntax) code(source []byte) []byte {
	var kept [][]byte
	for _, p := range s.split(source) {
		if p.kind == plainCode {
			kept = append(kept, p.text)
		}
	}
	return bytes.Join(kept, []byte(" "))
}
