package lang

import "testing"

func TestSiteIsSkippedOnlyWhereItIsPlainlyUnused(t *testing.T) {
	for source, skipped := range map[string]bool{
		"print(input())":                             true,
		"import sys\nsys.exit(0)\n":                  true,
		"import os.path, math as m # both\r\n":       true,
		"from collections import (\n    deque,\n)\n": true,
		"def f():\n\tfrom heapq import *\n":          true,
		"helper = exit_code = 1\n":                   true,

		"exit()":                              false,
		"# The end.\nquit()\n":                false,
		"import numpy\n":                      false,
		"import systemd\n":                    false,
		"import sys, numpy\n":                 false,
		"import sys; import numpy\n":          false,
		"import sys\rimport numpy\r":          false,
		"import sys # fine\rimport numpy\r":   false,
		"import sys \\\r\n, numpy\n":          false,
		"from sympy \\\nimport re\n":          false,
		"from sys import argv; import numpy":  false,
		"try: import numpy\nexcept: pass\n":   false,
		"__import__('numpy')":                 false,
		"import sys # C:\\\nimport numpy":     false,
		"import random\n":                     false,
		"eval(input())":                       false,
		"__builtins__.exit()":                 false,
		"import sys\nsys.modules['os'].write": false,
	} {
		if flag := siteFlag([]File{{"main.py", []byte(source)}}); (flag != nil) != skipped {
			t.Errorf("%q gets %q", source, flag)
		}
	}
	if flag := siteFlag([]File{{Name: "main.py"}, {Name: "math.py"}}); flag != nil {
		t.Errorf("two files get %q", flag)
	}
}

func FuzzSiteFlag(f *testing.F) {
	f.Add("import sys\nfrom os import (path)\n")
	f.Fuzz(func(t *testing.T, source string) {
		for _, need := range []string{"\nimport numpy\n", "\nexit()\n"} {
			if siteFlag([]File{{"main.py", []byte(source + need)}}) != nil {
				t.Errorf("%q hides %q", source, need)
			}
		}
	})
}
