//go:build !(linux && (amd64 || arm64))

package sandbox

import "runtime"

func probe(options Options, _ string) (host, error) {
	h := newDirectHost(
		"isolation needs Linux on amd64 or arm64, and this is "+runtime.GOOS+"/"+runtime.GOARCH,
		"Run the judge in WSL 2, in Docker or in a Linux virtual machine.",
	)
	if options.Level != Auto && options.Level != None {
		return nil, unavailable(options.Level, h.why, h.nextUp)
	}
	return h, nil
}
