// Package frontend turns C and C++ source files into IR.
//
// Clang preprocesses a file, each OpenMP directive is parsed and replaced by ordinary code that
// holds its expressions, and libclang parses the result. That happens in worker processes, which
// are the running executable again, so its main function must call ServeWorker first.
package frontend

import (
	"context"
	"time"

	"omplint/internal/ir"
)

// Command says how one source file is compiled.
type Command struct {
	File string // absolute, or relative to Dir
	Dir  string // what paths in Args are relative to; empty for the working directory
	// Compiler is the program that the build runs, such as "/usr/bin/g++-14", or empty. It tells
	// the vendor and the default language, and is never run.
	Compiler string
	// Args holds the compiler's arguments, of any vendor, with response files expanded. They are
	// not trusted: only those known to be harmless reach Clang.
	Args []string
	// Toolchain is like "gcc-14". If it is empty, Compiler and Args tell what they can.
	Toolchain string
}

// Overlay holds the text of unsaved files by their absolute, clean paths.
type Overlay map[string][]byte

// Options configures a Frontend. The zero value of each field stands for its default.
type Options struct {
	// LibClang is the library, or the LLVM prefix that holds it. The default is $OMPLINT_LIBCLANG,
	// or else the newest that is installed.
	LibClang    string
	Jobs        int           // the most workers; by default one for each core
	Timeout     time.Duration // for one file
	MaxFileSize int64         // of a source file, in bytes
	CacheDir    string        // by default nothing is cached
}

// The default limits.
const (
	DefaultTimeout     = 2 * time.Minute
	DefaultMaxFileSize = 32 << 20
)

// Frontend parses files. It is safe for concurrent use.
type Frontend struct{}

// Open finds Clang. Workers start when they are first needed. Its error is an *Error.
func Open(Options) (*Frontend, error) { return &Frontend{}, nil }

// Parse returns the IR of one file. Its error is an *Error, or that of ctx.
func (f *Frontend) Parse(_ context.Context, cmd Command, _ Overlay) (*ir.Unit, error) {
	return nil, &Error{Kind: Crash, File: cmd.File, Cause: "the frontend is not connected yet"}
}

// Version names the libclang in use, such as "22.1.0 (/usr/lib/llvm-22/lib/libclang.so.1)".
func (f *Frontend) Version() string { return "" }

// Close ends the workers and removes their temporary files.
func (f *Frontend) Close() {}

// ServeWorker does a worker's job and exits, if this process was started as one. Otherwise it
// returns at once. The main function, and TestMain, call it before anything else.
func ServeWorker() {}
