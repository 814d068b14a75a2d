package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/judge/judge/problems"
)

func listCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "list", Usage: "list the problems",
		Description: "Lists the built-in problems, and those in problems/ beside the nearest judge.yaml.",
		UsageText:   "judge list",
		Flags:       []cli.Flag{configFlag()},
		Action: withWorkbench(c, func(ctx *cli.Context, w *workbench) error {
			if ctx.NArg() > 0 {
				return usage(ctx)
			}
			// One broken problem does not hide the others.
			var list []*problems.Problem
			var failures error
			for _, name := range problems.Names(w.settings.Workspace()) {
				if problem, err := w.settings.Problem(name); err != nil {
					failures = errors.Join(failures, err)
				} else {
					list = append(list, problem)
				}
			}
			c.terminal.List(list)
			return failures
		}),
	}
}
