package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/fault"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

func runCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "run", Usage: "judge a program on a problem's tests", ArgsUsage: "PROBLEM SOURCE... [FLAGS]",
		Description: `Builds a program, runs it on each test, and shows the first failure and the score.

PROBLEM is a name from "judge list", or a folder of NAME.in and NAME.ans files.
SOURCE is one or more files, a folder, an archive (zip, tar, 7z or rar) or a ready executable.`,
		UsageText: `judge run zuma main.c
judge run escape solution/ --test water
judge run zuma main.py --input my-game.txt
judge run ./my-tests Main.java --time 2s --json
judge run zuma --example wrong_answer/no_cascade.c`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "test", KeepSpace: true, Usage: "run only the tests that match `GLOB`: a name, a group or a pattern"},
			textFlag("tests", "use the tests in `DIR` in place of the problem's"),
			textFlag("input", "judge on your own input `FILE` (- for stdin), against the reference"),
			exampleFlag(),
			switchFlag("watch", "judge again on each save, the last failures first"),
			switchFlag("json", "print the report as one JSON object"),
		}, judgingFlags()),
		Action: withWorkbench(c, run),
	}
}

func exampleFlag() cli.Flag {
	return textFlag("example", "judge the problem's own solution `NAME`; judge show --examples lists them")
}

func hasProblemAndSource(ctx *cli.Context) bool {
	return ctx.NArg() > 0 && (ctx.NArg() == 1) == ctx.IsSet("example")
}

func run(ctx *cli.Context, w *workbench) error {
	if !hasProblemAndSource(ctx) {
		return usage(ctx)
	}
	if ctx.Bool("watch") {
		return runOnEachSave(ctx, w)
	}
	result, err := runOnce(ctx, w, nil)
	if err != nil {
		return err
	}
	return verdictError(result.Verdict)
}

// runOnce returns no report if it does not get as far as judging.
func runOnce(ctx *cli.Context, w *workbench, failed map[string]bool) (*runner.Report, error) {
	problem, err := w.problem(ctx, ctx.Args().First())
	if err == nil {
		err = chooseTests(ctx, w.console, problem)
	}
	if err != nil {
		return nil, err
	}
	source, err := readSource(ctx, problem)
	if err != nil {
		return nil, err
	}
	r, err := w.runner(ctx)
	if err != nil {
		return nil, err
	}
	return judgeAndShow(ctx, w.console, w.settings, r, problem, source, failed)
}

// closeAfter reports a failure to close only if there is nothing else to report.
func closeAfter(err error, closer func() error) error { return cmp.Or(err, closer()) }

func chooseTests(ctx *cli.Context, c *console, problem *problems.Problem) error {
	if ctx.IsSet("input") {
		if ctx.IsSet("tests") || ctx.IsSet("test") {
			return fault.Inputf("--input is the only test, so it does not go with --test or --tests")
		}
		test, err := readTest(c, problem, ctx.String("input"))
		problem.Tests, problem.Groups = []problems.Test{test}, nil
		return err
	}
	if ctx.IsSet("tests") {
		if err := problem.UseTests(ctx.String("tests")); err != nil {
			return err
		}
	}
	if ctx.IsSet("test") {
		return problem.Select(ctx.StringSlice("test")...)
	}
	return nil
}

func readSource(ctx *cli.Context, problem *problems.Problem) (source runner.Source, err error) {
	if ctx.IsSet("example") {
		var example problems.Example
		if example, err = problem.Example(ctx.String("example")); err == nil {
			source, err = runner.NewSource(example.Files()...)
		}
	} else {
		source, err = runner.ReadSource(ctx.Args().Tail()...)
	}
	source.Language, source.Strict = ctx.String("lang"), ctx.Bool("strict")
	return source, err
}

// judgeAndShow starts with the tests that failed last time. If it knows of a last
// time, it shows no line for a test that passed then and passes now.
func judgeAndShow(ctx *cli.Context, c *console, settings *config.Config, r *runner.Runner, problem *problems.Problem, source runner.Source, failed map[string]bool) (*runner.Report, error) {
	view := &report.Run{Terminal: c.terminal, Problem: problem, Rerun: func(test string) string { return rerunCommand(ctx, test) }}
	forPerson, tested := !ctx.Bool("json"), 0
	showProgress := func() { c.status.Set(fmt.Sprintf("testing, %d of %d done", tested, len(problem.Tests))) }
	result, err := r.Judge(ctx.Context, problem, source, runner.Observer{
		Built: func(program *runner.Program) {
			if c.status.Clear(); forPerson {
				view.Start(cmp.Or(settings.Languages[program.Language].Name, program.Language), r.Isolation(), program.Build)
			}
			showProgress()
		},
		First: func(test problems.Test) bool { return failed[test.Name] },
		Tested: func(test runner.TestResult) {
			if c.status.Clear(); forPerson && (len(failed) == 0 || failed[test.Name] || test.Verdict != runner.Accepted) {
				view.Test(test)
			}
			tested++
			showProgress()
		},
	})
	c.status.Clear()
	switch {
	case errors.Is(err, problems.ErrInput) || ctx.Err() != nil:
		return result, cmp.Or(err, ctx.Err())
	case !forPerson:
		return result, errors.Join(err, report.JSON(c.stdout, result))
	case err == nil:
		view.End(result)
	}
	return result, err
}

func rerunCommand(ctx *cli.Context, test string) string {
	args := slices.Concat([]string{"run"}, operands(ctx), givenFlags(ctx, "test", "watch"))
	if !ctx.IsSet("input") {
		args = append(args, "--test", test)
	}
	return commandLine(ctx, args...)
}

// operands returns the arguments in a form that no command takes for flags.
func operands(ctx *cli.Context) []string {
	args := slices.Clone(ctx.Args().Slice())
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") {
			args[i] = "./" + arg
		}
	}
	return args
}
