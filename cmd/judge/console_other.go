//go:build !windows

package main

import "os"

func enableCodes(*os.File) bool { return true }
