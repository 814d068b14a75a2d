package lms

import "errors"

// Open reads the names in an archive or a folder.
func Open(string, Options) (*Class, error) { return nil, errors.ErrUnsupported }
