package main

import (
	"errors"
	"os/user"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/judge/judge/internal/archive"
	"github.com/judge/judge/internal/class/grade"
	"github.com/judge/judge/internal/class/lms"
	"github.com/judge/judge/internal/cli/command"
	"github.com/judge/judge/internal/text/fault"
	"github.com/judge/judge/internal/text/units"
)

func gradeCommand(c *command.Console) *cli.Command {
	return &cli.Command{
		Name: "grade", Usage: "grade a class, from the download to the gradebook", ArgsUsage: "PROBLEM|ASSIGNMENT CLASS --out DIR [FLAGS]",
		Description: `Judges every student in CLASS: a download from Moodle, Canvas, Blackboard or Brightspace, or a folder
with a file, a folder or an archive for each. Writes the marks, a page for each student and one for the class.
An ASSIGNMENT of judge.yaml has several problems in one hand-in, a due date and a rubric.

Run it again after an interruption, a new download, or an edit of the problem or of adjustments.csv: it runs only what changed.`,
		UsageText: `judge grade zuma submissions.zip --out marks
judge grade zuma submissions.zip --out marks --tests secret --sheet Grades.csv --late-penalty 10%
judge grade hw1 submissions.zip --out marks/hw1`,
		Flags: append([]cli.Flag{
			textFlag("out", "write the results to `DIR`, and keep them there for the next run"),
			textFlag("tests", "use the tests in `DIR`, or in an archive, in place of the problem's"),
			textFlag("sheet", "fill in a copy of this `FILE`: Moodle's grading worksheet or Canvas's gradebook, as CSV or .xlsx"),
			textFlag("grade-column", "the `TITLE` of the sheet's column for the marks"),
			textFlag("late-penalty", "the `PENALTY` for late work that has none yet: 10% or 5 points"),
			textFlag("deadline", "count work as late that the download dates after this local `TIME`: \"2026-10-31 23:59\""),
			textFlag("layout", "the `SYSTEM` that CLASS came from, if it is not told rightly"),
			textFlag("by", "the `NAME` under which changes of marks are recorded (default: your login)"),
			textFlag("why", "the `REASON` that is recorded with the changes of marks"),
			switchFlag("again", "run every test for everybody, even where an earlier result still holds"),
			strictFlag(), nameEncodingFlag(),
		}, judgingFlags()...),
		Action: withSession(c, runGrade),
	}
}

func runGrade(ctx *cli.Context, s *command.Session) (err error) {
	if ctx.NArg() != 2 {
		return usage(ctx)
	}
	plan := grade.Plan{
		Class: ctx.Args().Get(1), Out: ctx.String("out"), Sheet: ctx.String("sheet"), GradeColumn: ctx.String("grade-column"),
		Download: lms.Options{Layout: lms.Layout(ctx.String("layout")), NameEncoding: ctx.String("name-encoding"), Skip: []string{ctx.String("tests")}},
		Strict:   ctx.Bool("strict"), Again: ctx.Bool("again"), Who: ctx.String("by"), Why: ctx.String("why"),
	}
	if login, err := user.Current(); err == nil && plan.Who == "" {
		plan.Who = login.Username
	}
	switch {
	case plan.Out == "":
		return fault.Inputf("say where to write the marks: add --out with the name of a folder")
	case plan.GradeColumn != "" && plan.Sheet == "":
		return fault.Inputf("--grade-column names a column of a sheet: add --sheet FILE")
	case ctx.IsSet("lang"):
		plan.Language, err = s.Settings.Languages.Lookup(ctx.String("lang"))
	}
	var deadline units.Deadline
	err = errors.Join(err, archive.CheckEncoding(plan.Download.NameEncoding),
		readFlag(ctx, "late-penalty", &plan.LatePenalty), readFlag(ctx, "deadline", &deadline))
	if err != nil {
		return err
	}
	plan.Deadline = time.Time(deadline)
	return s.Grade(ctx.Context, ctx.Args().First(), ctx.String("tests"), plan)
}
