//go:build linux && (amd64 || arm64)

package sandbox

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const (
	mountsV2     = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
	mountsV1     = "31 24 0:27 / /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n32 24 0:28 /docker/a /cg/memory rw - cgroup cgroup rw,memory\n"
	membershipV1 = "5:memory:/docker/a/b\n4:cpu,cpuacct:/\n1:name=systemd:/x\n0::/y\n"
)

func TestFindCgroup(t *testing.T) {
	for _, c := range []struct{ own, mounts, controller, want string }{
		{"0::/user.slice/a:b.scope\n", mountsV2, "", "/sys/fs/cgroup/user.slice/a:b.scope"},
		{"0::/\n", mountsV2, "memory", ""},
		{"0::/../outside\n", mountsV2, "", ""},
		{membershipV1, mountsV1, "cpuacct", "/cg/cpu"},
		{membershipV1, mountsV1, "memory", "/cg/memory/b"},
		{membershipV1, mountsV1, "", ""},
		{membershipV1, mountsV1 + mountsV2, "", "/sys/fs/cgroup/y"},
		{"5:memory:/docker/ab\n", mountsV1, "memory", ""},
	} {
		if got := findCgroup(c.own, c.mounts, c.controller); got != c.want {
			t.Errorf("%q, %q: got %q, want %q", c.own, c.controller, got, c.want)
		}
	}
}

func FuzzFindCgroup(f *testing.F) {
	f.Add(membershipV1, mountsV1, "memory")
	f.Add("0::/a/../..\n", mountsV2, "")
	f.Fuzz(func(t *testing.T, own, mounts, controller string) {
		found := findCgroup(own, mounts, controller)
		for line := range strings.Lines(mounts) {
			if fields := strings.Fields(line); len(fields) > 4 && within(found, filepath.Clean(fields[4])) {
				return
			}
		}
		if found != "" {
			t.Errorf("%q is beneath no mount", found)
		}
	})
}

func FuzzNumberAfter(f *testing.F) {
	f.Add("Rss: 9 kB", "\nPss:", uint32(12))
	f.Add("", "", uint32(0))
	f.Add("oom_kill_disable 99999999999999999999", "oom_kill_disable", uint32(1))
	f.Add("9223372036854775808", "", uint32(1))
	f.Fuzz(func(t *testing.T, text, label string, number uint32) {
		got := numberAfter([]byte(text), label)
		if got < 0 || got != 0 && !strings.Contains(text, label) {
			t.Errorf("got %d", got)
		}
		if got := numberAfter([]byte(label+" \t"+strconv.Itoa(int(number))+" "+text), label); got != int64(number) {
			t.Errorf("got %d, want %d", got, number)
		}
	})
}
