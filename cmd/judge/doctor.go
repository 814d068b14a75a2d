package main

import (
	"github.com/urfave/cli/v2"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/report"
)

func doctorCommand(c *console) *cli.Command {
	return &cli.Command{
		Name: "doctor", Usage: "check the compilers and the sandbox", ArgsUsage: "[FLAGS]",
		Description: `Builds and runs a tiny program in each language, says how to install those that
are missing, and explains how well programs are isolated on this machine.`,
		UsageText: "judge doctor\njudge doctor --json",
		Flags:     []cli.Flag{switchFlag("json", "print the result as one JSON object"), sandboxFlag(), configFlag()},
		Action:    func(ctx *cli.Context) error { return doctor(ctx, c) },
	}
}

func doctor(ctx *cli.Context, c *console) (err error) {
	if ctx.NArg() > 0 {
		return usage(ctx)
	}
	settings, err := config.Load(ctx.String("config"))
	if err != nil {
		return err
	}
	r, err := newRunner(ctx, c, settings)
	if err != nil {
		return err
	}
	defer func() { err = closeAfter(err, r.Close) }()
	c.status.Set("trying each language")
	checkup, err := r.Doctor(ctx.Context)
	if c.status.Clear(); err != nil {
		return err
	}
	if ctx.Bool("json") {
		return report.JSON(c.stdout, checkup)
	}
	c.terminal.Checkup(checkup, settings.Path)
	return nil
}
