package main

import (
	"bytes"
	"fmt"
	"os"
)

const mib = 1 << 20

var kept [1000][]byte

func deep(n int) int {
	if n == 0 {
		return 0
	}
	return deep(n-1) + 1
}

func main() {
	in, out := os.Stdin, os.Stdout
	if len(os.Args) > 2 {
		in, _ = os.Open(os.Args[1])
		out, _ = os.Create(os.Args[2])
	}
	var word string
	var n int
	fmt.Fscan(in, &word, &n)
	switch word {
	case "deep":
		n = deep(n)
	case "block":
		kept[0] = bytes.Repeat([]byte{1}, n*mib)
	case "crash":
		panic(word)
	case "hoard":
		for i := range n {
			kept[i] = bytes.Repeat([]byte{1}, mib)
		}
	case "litter":
		for i := range n {
			kept[i%64] = bytes.Repeat([]byte{1}, mib)
		}
	}
	fmt.Fprintln(out, n)
}
