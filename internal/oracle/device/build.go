package device

import (
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

const compileSeconds = 120

// A BuildError is the compiler's refusal of a program.
type BuildError struct{ Output string }

func (e *BuildError) Error() string { return "the program does not build:\n" + e.Output }

// Build makes an executable from the sources, objects and flags in args, or an object if -c is among them.
func (d *Device) Build(ctx context.Context, output string, args ...string) error {
	triple := map[string]string{"amd64": "x86_64-pc-linux-gnu", "arm64": "aarch64-unknown-linux-gnu"}[runtime.GOARCH]
	_, err := d.compile(ctx, args, "-fopenmp", "-fopenmp-targets="+triple, "-lm", "-o", output)
	return err
}

var makeWord = regexp.MustCompile(`(?:\\[ #]|[^\s\\])+`)

// Dependencies lists the source in args and the headers that it includes, but for the system's.
func (d *Device) Dependencies(ctx context.Context, args ...string) ([]string, error) {
	return d.dependencies(ctx, slices.Concat(args, []string{"-fopenmp"}))
}

func (d *Device) dependencies(ctx context.Context, args []string) ([]string, error) {
	rule, err := d.compile(ctx, args, "-MM", "-MT", "object")
	files := makeWord.FindAllString(strings.TrimPrefix(rule, "object:"), -1)
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	for i, file := range files {
		files[i] = unescape.Replace(file)
	}
	return files, err
}

// compile runs the compiler and returns its standard output.
func (d *Device) compile(ctx context.Context, args []string, task ...string) (string, error) {
	run, err := runLimited(ctx, "", compileSeconds, nil, d.clang, slices.Concat(args, []string{"-w", "-fno-crash-diagnostics"}, task))
	switch {
	case err != nil:
		return "", err
	case run.TimedOut && run.Status != 128+int(syscall.SIGXCPU):
		return "", fmt.Errorf("%s took more than %v; the machine is too busy", d.clang, wallLimit(compileSeconds))
	case run.Status != 0:
		return "", &BuildError{Output: run.Stderr}
	}
	return run.Stdout, nil
}
