package clang

import "github.com/ebitengine/purego"

func bind(function any, address uintptr) { purego.RegisterFunc(function, address) }
