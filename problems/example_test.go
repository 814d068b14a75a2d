package problems_test

import (
	"fmt"
	"log"

	"github.com/judge/judge/problems"
)

func ExampleLoad() {
	problem, err := problems.Load("zuma", "")
	if err != nil {
		log.Fatal(err)
	}
	if err := problem.Select("samples/01"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(problem.Tests[0].Name, "within", problem.Limits.Time)
	fmt.Println("the program", problem.IO)
	// Output:
	// samples/01-clear within 1 s
	// the program reads the file in argv[1] and writes the file in argv[2]
}
