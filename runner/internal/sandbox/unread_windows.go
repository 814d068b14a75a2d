package sandbox

import "os"

// HasUnread does not know on Windows, where asking would wait for the pipe's reader.
func HasUnread(*os.File) bool { return false }
