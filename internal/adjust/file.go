// Package adjust keeps adjustments.csv.
package adjust

import "github.com/judge/judge/internal/gradebook"

type File struct{}

func Read(path string) (*File, error) { return &File{}, nil }
func (f *File) Apply(book *gradebook.Book, late Penalty) (content []byte, warnings []string, err error) {
	return nil, nil, nil
}
