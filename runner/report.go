package runner

import (
	"github.com/judge/judge/internal/text/units"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner/internal/compare"
	"github.com/judge/judge/runner/internal/sandbox"
)

// A Verdict is the outcome of a test or of a whole judging.
type Verdict = problems.Verdict

// The verdicts.
const (
	Accepted            = problems.Accepted
	WrongAnswer         = problems.WrongAnswer
	TimeLimitExceeded   = problems.TimeLimitExceeded
	MemoryLimitExceeded = problems.MemoryLimitExceeded
	OutputLimitExceeded = problems.OutputLimitExceeded
	RuntimeError        = problems.RuntimeError
	CompileError        = problems.CompileError
	JudgeError          = problems.JudgeError
	Skipped             = problems.Skipped
)

// A Report is the result of judging one program. It is what "judge run --json" prints.
type Report struct {
	Schema   int     `json:"schema"`
	Problem  string  `json:"problem"`
	Language string  `json:"language"`
	Verdict  Verdict `json:"verdict"` // that of the first failing test
	// Score is nil after a judge error, which is not a mark of zero.
	Score     *float64     `json:"score"`
	MaxScore  float64      `json:"max_score"`
	Isolation Isolation    `json:"isolation"`
	Build     BuildReport  `json:"build"`
	Tests     []TestResult `json:"tests"`
	Hints     []Hint       `json:"hints"`
	Error     string       `json:"error,omitempty"` // the cause of a judge error
	// Doubt says why a failure may not be the contestant's fault, so that a person should look before it becomes a mark.
	Doubt string `json:"doubt,omitempty"`
	// Missing describes the files that the problem asks for and the source lacks. It does not affect the score.
	Missing []string `json:"missing,omitempty"`
	// Replaced names the problem's included files for which the source has different ones, which were used.
	Replaced []string `json:"replaced,omitempty"`
}

// A BuildReport holds the compiler's messages, and what the judge changed in its copy of the source.
type BuildReport struct {
	Log     string   `json:"log"`
	Repairs []string `json:"repairs"`
	// Toolchain is the version of the compiler or interpreter, in its own words.
	Toolchain string `json:"toolchain,omitempty"`
}

// A Hint is advice that does not affect the verdict.
type Hint struct {
	ID string `json:"id"`
	// Text is a paragraph on its first line. Any further lines are quoted, such as source, and keep their layout.
	Text string `json:"text"`
	// File and Line are the place in the contestant's source that it points at, if any.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Private is for a hint that tells of a hidden test, or of the problem's own files.
	Private bool `json:"private,omitempty"`
}

// A TestResult is how a program did on one test.
type TestResult struct {
	Name      string  `json:"name"`
	Verdict   Verdict `json:"verdict"`
	CPUms     float64 `json:"cpu_ms"`
	Wallms    float64 `json:"wall_ms"`
	MemoryKiB int64   `json:"memory_kib"`
	Message   string  `json:"message"`
	Rerun     bool    `json:"rerun,omitempty"` // the figures are those of a second run, alone
	// Score and Multiplier are what a checker gave for an accepted output, if anything.
	Score      *float64 `json:"score,omitempty"`
	Multiplier *float64 `json:"score_multiplier,omitempty"`
	// Partial says that the checker accepts the output, and gives it less than all the
	// test's points. A package's Score is never partial, since its rules say what it means.
	Partial bool `json:"partial,omitempty"`
	// Points are what a partial test earns, unless a package's rules decide that.
	Points *float64 `json:"points,omitempty"`
	Hidden bool     `json:"hidden,omitempty"` // see [Report.ForStudent]
	// OutputDigest is equal for two wrong outputs that differ at most in the white space at the ends of lines. An empty output has none.
	OutputDigest string `json:"output_digest,omitempty"`
	// Detail is set for a failed test. A report keeps only that of the first,
	// and that of the first that is not hidden, unless [Observer.EveryFailure] is set.
	Detail *Detail `json:"detail,omitempty"`

	// run is how the last run for this test ended.
	run sandbox.Result
	// doubt says why the failure may not be the program's. A weak one ends if the program passes any test.
	doubt     string
	weakDoubt bool
	// digest stands for a wrong output, so that it can be told from other wrong ones.
	digest compare.Digest
	// explained says that the message already names the cause: a mix-up, spacing or case.
	explained bool
	// printing says that time ran out in the middle of a long and so far right output.
	printing bool
	// printed is what hints need of a wrong output or a flood, until they are given.
	printed *printed
	// shortDetail is kept apart until the doubts and hints are given, so that it changes none.
	shortDetail *Detail
	// checkerMessage is what Message was before it told the test's Points.
	checkerMessage string
	// key is what the result is kept under, and reused says that it comes from there.
	key    string
	reused bool
	// brief says that the kept detail is that of a later failure: shortened, and not elaborated.
	brief bool
}

// A Detail shows a failure. Its texts are raw and short: escape them before showing them.
type Detail struct {
	// Command is what a case or a check ran.
	Command string `json:"command,omitempty"`
	// Explanation is what was expected and not found, or what a unit test or a check says.
	Explanation string `json:"explanation,omitempty"`
	Input       string `json:"input"`
	InputCut    bool   `json:"input_cut,omitempty"` // the input goes on
	// InputLines counts the lines of the whole input. A report of the first release has none.
	InputLines int `json:"input_lines,omitempty"`
	// Output is the start of what the program wrote as its answer.
	Output string `json:"output"`
	Diff   *Diff  `json:"diff,omitempty"`
	Stderr string `json:"stderr,omitempty"` // its end
	// Conversation is what an interactor (<) and the program (>) said, in a second run that failed alike.
	Conversation string `json:"conversation,omitempty"`
	// JudgeMessage is the start of a checker's judgemessage.txt, which is for the instructor alone.
	JudgeMessage string `json:"judge_message,omitempty"`
}

// A Diff is the lines around the first difference between the answer and the output.
type Diff = compare.Excerpt

// FirstFailure returns the first test that was run and not accepted, or nil.
func (r *Report) FirstFailure() *TestResult {
	for i := range r.Tests {
		if verdict := r.Tests[i].Verdict; verdict != Accepted && verdict != Skipped {
			return &r.Tests[i]
		}
	}
	return nil
}

// MaxScore is a problem's best score as reports give it, or 0 if it has no bound.
func MaxScore(problem *problems.Problem) float64 {
	best := problem.MaxScore()
	return units.RoundScore(best, best)
}
