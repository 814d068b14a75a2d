package config

import "io/fs"

func ownedByStranger(fs.FileInfo) bool { return false }
