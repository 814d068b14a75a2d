//go:build unix

package sandbox

import (
	"strings"
	"testing"
	"time"
)

const psTable = `    7     7   900 00:00:09
    7     8  1000 01:02:03
    7     9    24  1:02.50
   70    71  5000 00:00:01
`

func TestSumGroup(t *testing.T) {
	want := usage{processes: 2, memory: mib, cpu: time.Hour + 3*time.Minute + 5500*time.Millisecond}
	if got := sumGroup(psTable, 7); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func FuzzSumGroup(f *testing.F) {
	f.Add(psTable, 7)
	f.Add("7 8 -1 NaN\n7 9 99999999999999999999 -1:Inf", 7)
	f.Fuzz(func(t *testing.T, table string, id int) {
		once := sumGroup(table, id)
		if once.cpu < 0 || once.memory < 0 || once.processes > strings.Count(table, "\n")+1 {
			t.Errorf("got %+v", once)
		}
		if twice := sumGroup(table+"\n"+table, id); twice != (usage{cpu: 2 * once.cpu, memory: 2 * once.memory, processes: 2 * once.processes}) {
			t.Errorf("got %+v once and %+v twice", once, twice)
		}
	})
}
