// Package testcases embeds the tests of the built-in problems. They are made by
// "go generate ./testcases" from the recipes in the problems' packages.
package testcases

import (
	"embed"
	"io/fs"
)

//go:generate go run ../problems/internal/regenerate .

//go:embed */*/*.in */*/*.ans
var files embed.FS

// Files holds PROBLEM/GROUP/NAME.in and NAME.ans for each test.
func Files() fs.FS { return files }
