// Package cpp runs Clang's preprocessor.
package cpp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Job is one run of the preprocessor.
type Job struct {
	Clang, Dir string
	Flags      []string
	File       string // absolute
	Unsaved    bool   // the file exists only in an overlay that Flags names
	MaxOutput  int64  // in bytes
}

// Output is what a run gives.
type Output struct {
	// Text also holds each #define, #undef and #include that was obeyed.
	Text string
	// SearchPath holds the directories that headers were looked for in, those that are missing too.
	SearchPath []string
	// PlainPath holds those of them that are not directories of system headers.
	PlainPath []string
}

// Error is the first error that Clang reported. File is empty if the fault is in the flags.
type Error struct {
	File      string
	Line, Col int
	Message   string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Col, e.Message) }

// ErrTooLarge says that the output would pass Job.MaxOutput.
var ErrTooLarge = errors.New("the preprocessed text is too large")

var fixedFlags = []string{
	"-E", "-dD", "-dI", "-Xclang", "-v", "-ferror-limit=1", "-fno-caret-diagnostics", "-fno-color-diagnostics",
	"-fno-diagnostics-show-option", "-fno-crash-diagnostics",
	"-Xclang", "-fopenmp", // bypassing the driver, since Apple's refuses it
	// A result must not depend on the clock, and memcpy must not become a checking builtin.
	`-D__DATE__="Jan  1 1970"`, `-D__TIME__="00:00:00"`, `-D__TIMESTAMP__="Thu Jan  1 00:00:00 1970"`, "-D_FORTIFY_SOURCE=0",
}

// Run preprocesses a file. An error that is neither an *Error nor ErrTooLarge means that Clang
// could not start or crashed. With an *Error comes the text so far.
func Run(job Job) (Output, error) {
	input := []string{job.File}
	if job.Unsaved { // the driver looks for its input on disk
		input = []string{"-Xclang", "-include", "-Xclang", job.File, os.DevNull}
	}
	cmd := exec.Command(job.Clang, slices.Concat(fixedFlags, job.Flags, input)...)
	var messages bytes.Buffer
	cmd.Dir, cmd.Stderr = job.Dir, &messages
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return Output{}, err
	}
	if err := cmd.Start(); err != nil {
		return Output{}, err
	}
	var text strings.Builder
	const usualSize = 2 << 20
	text.Grow(usualSize)
	if n, _ := io.Copy(&text, io.LimitReader(stdout, job.MaxOutput+1)); n > job.MaxOutput {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		return Output{}, ErrTooLarge
	}
	if err := cmd.Wait(); err != nil {
		return Output{Text: text.String()}, firstError(messages.String(), err)
	}
	return Output{Text: text.String(), SearchPath: searchPath(messages.String()), PlainPath: plainPath(job.Flags, messages.String())}, nil
}

var errorPattern = regexp.MustCompile(`(?m)^(?:(.+?):(\d+):(\d+): |[\w.+-]+: )?(?:fatal )?error: (.*)$`)

func firstError(messages string, exit error) error {
	match := errorPattern.FindStringSubmatch(messages)
	if match == nil || strings.Contains(messages, "Stack dump:") || strings.Contains(match[4], "command failed") {
		return exit
	}
	line, _ := strconv.Atoi(match[2])
	col, _ := strconv.Atoi(match[3])
	if strings.HasPrefix(match[1], "<") { // "<built-in>" or "<command line>"
		return &Error{Message: match[4]}
	}
	return &Error{File: match[1], Line: line, Col: col, Message: match[4]}
}

func searchPath(messages string) []string {
	var dirs []string
	listing := false
	for line := range strings.SplitSeq(messages, "\n") {
		if dir, missing := strings.CutPrefix(line, `ignoring nonexistent directory "`); missing {
			dirs = append(dirs, strings.TrimSuffix(dir, `"`))
		} else if dir, indented := strings.CutPrefix(line, " "); indented && listing {
			dirs = append(dirs, strings.TrimSuffix(dir, " (framework directory)"))
		} else {
			listing = strings.HasSuffix(line, "search starts here:")
		}
	}
	return dirs
}

// overruledPattern matches what Clang says when it ignores a -I because the directory is a system one too.
var overruledPattern = regexp.MustCompile(`(?m)^ignoring duplicate directory "(.*)"\n +as it is a non-system directory`)

func plainPath(flags []string, messages string) []string {
	dirs := filepath.SplitList(os.Getenv("CPATH"))
	for _, flag := range flags {
		for _, option := range []string{"-I", "-iquote"} {
			if dir, ok := strings.CutPrefix(flag, option); ok {
				dirs = append(dirs, dir)
			}
		}
	}
	for _, match := range overruledPattern.FindAllStringSubmatch(messages, -1) {
		dirs = slices.DeleteFunc(dirs, func(dir string) bool { return dir == match[1] })
	}
	return dirs
}
