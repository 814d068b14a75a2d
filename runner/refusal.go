package runner

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// refusal returns why a validator that did not accept an input refused it. It
// returns false if the validator failed, which says nothing of the input.
func refusal(answer reply) (why string, refused bool) {
	if !isStackTrace(answer.stderr) {
		return cmp.Or(answer.stderr, string(bytes.TrimSpace(answer.stdout)), fmt.Sprintf("exit code %d", answer.exitCode)), true
	}
	if why, refused = pythonRefusal(answer.stderr); refused {
		return why, true
	}
	return javaRefusal(answer.stderr)
}

// pythonRefusal takes a failed assert, a failure to parse, or a raise of the validator's own
// for a refusal. A wrong name, type, import or syntax is a fault of the validator.
func pythonRefusal(stderr string) (string, bool) {
	frames := regexp.MustCompile(`(?m)^  File ".*", line (\d+).*\n(?:    (.*)\n)?(?: .*\n)*([\w.]+)(?:: (.*))?$`).FindAllStringSubmatch(strings.ReplaceAll(stderr, "\r", ""), -1)
	if frames == nil {
		return "", false
	}
	last := frames[len(frames)-1]
	line, code, kind, text := last[1], last[2], last[3], last[4]
	ofParsing := slices.Contains([]string{"ValueError", "UnicodeDecodeError", "IndexError", "EOFError", "StopIteration"}, kind)
	ofCode := slices.Contains([]string{"SyntaxError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError", "AttributeError", "NotImplementedError"}, kind)
	deliberate := kind == "AssertionError" || strings.HasPrefix(code, "raise ") && !ofCode
	switch {
	case deliberate && text != "":
		return text, true
	case deliberate || ofParsing:
		return fmt.Sprintf("%s, at the validator's line %s: %s", strings.TrimSuffix(kind+": "+text, ": "), line, code), true
	}
	return "", false
}

func javaRefusal(stderr string) (string, bool) {
	const kinds = "AssertionError|IllegalArgumentException|NumberFormatException|InputMismatchException|NoSuchElementException"
	thrown := regexp.MustCompile(`(?m)^Exception in thread "main" java\.\w+\.((?:` + kinds + `)\b[^\r\n]*)`).FindStringSubmatch(stderr)
	if thrown == nil {
		return "", false
	}
	return thrown[1], true
}
