package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_AARCH64

// This architecture never had the older forms of any call.

func legacyCalls() []uint32          { return nil }
func legacyOpen() []uint32           { return nil }
func legacyAttributeCalls() []uint32 { return nil }
