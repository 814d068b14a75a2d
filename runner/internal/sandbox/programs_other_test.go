//go:build !(linux && (amd64 || arm64))

package sandbox

// The C programs are for Linux. Here the test binary is the only program.
func buildPrograms() (cleanUp func(), err error) { return func() {}, nil }
