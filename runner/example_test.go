package runner_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/judge/judge/problems"
	"github.com/judge/judge/runner"
)

func Example() {
	if err := judgeOwnSolution(); err != nil {
		log.Fatal(err)
	}
	// Output: AC 100
}

func judgeOwnSolution() error {
	problem, err := problems.Load("escape", "")
	if err != nil {
		return err
	}
	// For files on disk, use runner.ReadSource.
	solution, err := problem.Example("accepted/escape.go")
	if err != nil {
		return err
	}
	source, err := runner.NewSource(solution.File)
	if err != nil {
		return err
	}
	r, err := runner.New(runner.Config{CacheDir: os.Getenv("JUDGE_CACHE")})
	if err != nil {
		return err
	}
	defer r.Close()
	report, err := r.Judge(context.Background(), problem, source, runner.Observer{})
	if err != nil {
		return err
	}
	fmt.Println(report.Verdict, *report.Score)
	return nil
}
