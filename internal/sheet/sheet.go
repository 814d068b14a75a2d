// Package sheet fills in a Moodle worksheet or a Canvas gradebook.
package sheet

import (
	"errors"

	"github.com/judge/judge/internal/gradebook"
)

type Sheet struct{}

func Open(path, gradeColumn string) (*Sheet, error) { return nil, errors.ErrUnsupported }
func (s *Sheet) Late(id string) bool                { return false }
func (s *Sheet) Fill(book *gradebook.Book) (content []byte, warnings []string, err error) {
	return nil, nil, errors.ErrUnsupported
}
