package frontend

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/cpp"
	"omplint/frontend/internal/marked"
	"omplint/frontend/internal/worker"
	"omplint/internal/addrspace"
	"omplint/internal/ir"
)

const (
	howToPassFlags = "after --, in .omplint.toml, or with -p and a compilation database"
	tryAnother     = "try another version with --libclang, or exclude the file in .omplint.toml"
)

func noClang(cause error) *Error {
	return &Error{Kind: NoClang, Cause: cause.Error(), Remedy: "install both (Debian and Ubuntu: apt install clang-22 libclang1-22; " +
		"without root: conda install -c conda-forge clangxx libclang13; macOS: brew install llvm), " +
		"or name the library or its prefix with --libclang or OMPLINT_LIBCLANG"}
}

func unreadable(file string, cause error) *Error {
	failure := &Error{Kind: Unreadable, File: file, Cause: cause.Error(), Remedy: "check the path and its permissions"}
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok && pathErr.Path == file {
		failure.Cause = "cannot read the file: " + pathErr.Err.Error()
	}
	return failure
}

func noScratch(file string, cause error) *Error {
	return &Error{Kind: Crash, File: file, Cause: "cannot set up a worker: " + cause.Error(), Remedy: "set TMPDIR to a writable directory with free space"}
}

func ownFault(file string, cause error) *Error {
	return &Error{
		Kind: Crash, File: file, Cause: "internal error: " + cause.Error(),
		Remedy: "this is a fault in omplint: please report it, and meanwhile exclude the file in .omplint.toml",
	}
}

func rejectedFlags(file, message string) *Error {
	return &Error{Kind: BadFlags, File: file, Cause: "Clang rejects the flags: " + message, Remedy: "correct the flag, or list it under remove-flags in .omplint.toml"}
}

// exhaustedPattern matches what Go, LLVM, the C++ library and the loader say when they get no memory.
var exhaustedPattern = regexp.MustCompile(`out of memory|bad_alloc|pthread_create failed|failed to map segment|[Cc]annot allocate memory`)

func crashed(file, how string) *Error {
	if exhaustedPattern.MatchString(how) {
		if limit, limited := addrspace.Current(); limited {
			return &Error{Kind: Crash, File: file, Cause: "Clang ran out of memory under " + limit.String(), Remedy: "raise that limit, or exclude the file in .omplint.toml"}
		}
	}
	if strings.Contains(how, "out of memory") || strings.Contains(how, "bad_alloc") {
		how = fmt.Sprintf("it needed more than the limit of %d GiB of memory", worker.MemoryLimit>>30)
	}
	return &Error{Kind: Crash, File: file, Cause: "Clang crashed on this file (" + how + ")", Remedy: tryAnother}
}

// killed is for SIGKILL, which is how the kernel and batch systems take memory back.
func killed(file string) *Error {
	return &Error{
		Kind: Crash, File: file, Cause: "the process that parsed this file was killed, probably because the machine or the job ran out of memory",
		Remedy: "parse fewer files at once with a lower -j, or give the job more memory",
	}
}

func workerFailure(file string, err error, limit time.Duration) *Error {
	const raiseLimit = "raise parse-seconds under [limits] in .omplint.toml"
	switch death, died := errors.AsType[*worker.Death](err); {
	case died && death.Killed:
		return killed(file)
	case died:
		return crashed(file, death.How)
	case errors.Is(err, worker.ErrTimeout):
		return &Error{
			Kind: Timeout, File: file, Cause: fmt.Sprintf("Clang did not finish within the limit of %v of processor time", limit),
			Remedy: raiseLimit + ", " + tryAnother,
		}
	case errors.Is(err, worker.ErrStalled):
		return &Error{
			Kind: Timeout, File: file, Cause: fmt.Sprintf("Clang did not finish, and waited for %v without using the processor", worker.WaitLimit(limit)),
			Remedy: "look for an included file that is a pipe or lies on a file system that does not answer, or " + raiseLimit,
		}
	}
	return noScratch(file, err)
}

// preprocessorWasKilled also knows the words of a driver that runs the preprocessor as its child.
func preprocessorWasKilled(err error) bool {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return worker.WasKilled(exit.ProcessState)
	}
	fault, ok := errors.AsType[*cpp.Error](err)
	return ok && fault.File == "" && strings.HasPrefix(fault.Message, "unable to execute command: Killed")
}

var missingPattern = regexp.MustCompile(`^'(.*)' file not found`)

// missingHeader returns the name of the header that was not found, or "" for another fault.
func missingHeader(fault *cpp.Error) string {
	if match := missingPattern.FindStringSubmatch(fault.Message); match != nil {
		return match[1]
	}
	return ""
}

func (t *translation) preprocessorFailure(err error) *Error {
	file := t.Job.File
	fault, reported := errors.AsType[*cpp.Error](err)
	if errors.Is(err, cpp.ErrTooLarge) {
		return tooLarge(file, "the preprocessed text", maxPreprocessed(t.MaxFileSize))
	} else if _, unstarted := errors.AsType[*fs.PathError](err); unstarted {
		return noClang(fmt.Errorf("cannot run clang: %w", err))
	} else if preprocessorWasKilled(err) {
		return killed(file)
	} else if !reported {
		return crashed(file, err.Error())
	}
	failure := &Error{Kind: Syntax, File: file, Cause: fault.Message, Remedy: syntaxRemedy}
	if fault.File != "" {
		line, col := int32(fault.Line), int32(fault.Col)
		failure.Span = ir.Span{File: cleanPath(fault.File), Line: line, Col: col, EndLine: line, EndCol: col + 1}
	}
	switch missing := missingHeader(fault); {
	case missing != "":
		failure.Kind, failure.Cause = MissingHeader, "the header '"+missing+"' was not found"
		failure.Remedy = "give its directory with -I " + howToPassFlags + "; if the build generates it, build first"
		if how := t.howToGet(missing); how != "" {
			failure.Remedy = how + "; or give its directory with -I"
			if t.Job.Flags.Build.Dialect != ir.Plain {
				failure.Kind = MissingToolkit
			}
		} else if slices.Contains(standardHeaders, missing) {
			failure.Remedy = "install the C and C++ libraries' headers (Debian: g++; conda-forge: clangxx), or name a GCC with --gcc-toolchain= " + howToPassFlags
		}
	case strings.Contains(fault.Message, "byte order mark"):
		failure.Kind, failure.Remedy = Unsupported, "save the file as UTF-8"
	case fault.File == "":
		return rejectedFlags(file, fault.Message)
	}
	if opened, ok := t.opened[failure.Span.File]; ok {
		line := opened.file.Line(fault.Line)
		_, size := utf8.DecodeRuneInString(line[min(max(fault.Col-1, 0), len(line)):])
		failure.Span.EndCol = failure.Span.Col + int32(max(size, 1)) // so that no excerpt cuts a character in two
		return t.blameModules(failure, line)
	}
	return failure
}

// standardHeaders holds those that a program is likely to miss first on a machine with no compiler.
var standardHeaders = []string{
	"assert.h", "math.h", "stdio.h", "stdlib.h", "string.h",
	"algorithm", "cassert", "chrono", "cmath", "cstdio", "cstdlib", "cstring", "iostream", "memory", "string", "vector",
}

const syntaxRemedy = "correct the code or, if it compiles, give its -D, -I and -std flags " + howToPassFlags

func syntaxFailure(file string, src *marked.Source, fault *clang.Diagnostic) *Error {
	failure := &Error{Kind: Syntax, File: file, Cause: fault.Message, Remedy: syntaxRemedy}
	if fault.Offset >= 0 {
		failure.Span = src.Span(fault.Offset, fault.Offset)
	}
	if !failure.Span.IsValid() {
		failure.Cause = "in a system header: " + failure.Cause
	}
	return failure
}
