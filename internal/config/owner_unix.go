//go:build unix

package config

import (
	"io/fs"
	"os"
	"syscall"
)

// ownedByStranger trusts root's files. Root trusts all, as it must in a container with a user's folder mounted.
func ownedByStranger(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && os.Geteuid() != 0 && stat.Uid != 0 && int(stat.Uid) != os.Geteuid()
}
