//go:build !amd64

package clang

import "github.com/ebitengine/purego"

// bind makes *function call the C function at address.
func bind(function any, address uintptr) { purego.RegisterFunc(function, address) }
