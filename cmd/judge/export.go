package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/judge/judge/internal/export"
	"github.com/judge/judge/internal/fault"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/suggest"
	"github.com/judge/judge/internal/units"
	"github.com/judge/judge/problems"
)

func exportFormats() []string { return []string{"icpc", "student"} }

func exportCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "export", Usage: "write a problem for another judge, or for students", ArgsUsage: "icpc|student PROBLEM --out FILE [FLAGS]",
		Description: `icpc writes a package for DOMjudge and Kattis. student writes a problem for judge itself, without
its hidden tests and solutions. Both say what they leave out, and what will work otherwise.`,
		UsageText: "judge export icpc largest --out largest.zip\njudge export student largest --out handout",
		Flags: []cli.Flag{
			textFlag("out", "write this `FILE` if it ends in .zip, else this new or empty folder"),
			switchFlag("pass-fail", "for icpc: leave out the points, as for a contest"),
			switchFlag("with-checker", "for student: agree that students can read the checker or the interactor"),
			textFlag("time", "the limit of CPU `TIME` for a test, in place of the problem's"), sandboxFlag(), configFlag(),
		},
		Action: withWorkbench(c, runExport),
	}
}

func runExport(ctx *cli.Context, w *workbench) error {
	format, out := ctx.Args().First(), ctx.String("out")
	switch {
	case ctx.NArg() != 2:
		return usage(ctx)
	case format != "icpc" && format != "student":
		return fault.Inputf("unknown format %q; %s", format, suggest.Among(format, exportFormats()))
	case out == "":
		return fault.Inputf("say where to write: add --out with a name that ends in .zip, or a new folder")
	case format != "icpc" && ctx.Bool("pass-fail"), format != "student" && ctx.Bool("with-checker"):
		return fault.Inputf("--pass-fail is only for icpc, and --with-checker only for student")
	}
	problem, err := w.problem(ctx, ctx.Args().Get(1))
	if err != nil {
		return err
	}
	if err := export.CheckTarget(out, problem); err != nil {
		return err
	}
	bundle, err := makeBundle(ctx, w, problem)
	if w.console.status.Clear(); err != nil {
		return err
	}
	if err := bundle.Save(ctx.Context, out); err != nil {
		return err
	}
	fmt.Fprintf(w.console.stdout, "Wrote %s: %s\n", report.Plain(out), units.Count(len(bundle.Names()), "file"))
	for _, note := range bundle.Notes {
		fmt.Fprintln(w.console.stdout, "-", report.Plain(note))
	}
	return nil
}

func makeBundle(ctx *cli.Context, w *workbench, problem *problems.Problem) (*export.Bundle, error) {
	if ctx.Args().First() == "student" {
		return export.Student(problem, ctx.Bool("with-checker"))
	}
	r, err := w.runner(ctx)
	if err != nil {
		return nil, err
	}
	return export.ICPC(ctx.Context, r, problem, ctx.Bool("pass-fail"))
}
