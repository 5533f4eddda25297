package compat

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"omplint/frontend"
	"omplint/internal/cli"
)

var binary = flag.String("binary", "", "run the scripts with the omplint at this absolute `path`, and not with today's code")

// binaryVariable carries -binary into the scripts.
const binaryVariable = "COMPAT_BINARY"

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	testscript.Main(m, map[string]func(){"omplint": func() { os.Exit(omplint()) }})
}

func omplint() int {
	if path := os.Getenv(binaryVariable); path != "" {
		fmt.Fprintln(os.Stderr, syscall.Exec(path, os.Args, os.Environ()))
		return 127
	}
	// This ends a run that ignores its parse-seconds, with a status that no script expects.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return cli.Run(ctx, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
}

// eachRelease runs a test on the directory of each release.
func eachRelease(t *testing.T, test func(t *testing.T, dir string)) {
	t.Parallel()
	dirs, _ := filepath.Glob("testdata/release*")
	if len(dirs) == 0 {
		t.Fatal("testdata holds no release")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, dir) })
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}
