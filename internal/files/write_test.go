package files

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// outputs enters a new directory with each kind of name, and returns the file that each stands for.
func outputs(t *testing.T) map[string]string {
	t.Chdir(t.TempDir())
	for _, name := range []string{"plain", "target", "twin"} {
		must(t, os.WriteFile(name, []byte("the earlier report"), 0o600), os.Chmod(name, 0o640))
	}
	must(t, os.Symlink("target", "link"), os.Symlink("missing", "dangling"), os.Link("twin", "hard"))
	return map[string]string{"new": "new", "plain": "plain", "link": "target", "dangling": "missing", "hard": "twin"}
}

func listing(t *testing.T) map[string]string {
	entries, err := os.ReadDir(".")
	must(t, err)
	texts := map[string]string{}
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name())
		texts[entry.Name()] = string(text)
	}
	return texts
}

func TestWriteKeepsLinksAndModes(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o002))
	for name, file := range outputs(t) {
		want := fs.FileMode(0o664)
		if Exists(file) {
			want = 0o640
		}
		must(t, Write(name, []byte("short")))
		info, err := os.Lstat(file)
		must(t, err)
		if text := listing(t)[file]; text != "short" || info.Mode() != want {
			t.Errorf("after a write to %s, %s holds %q and has the mode %v", name, file, text, info.Mode())
		}
	}
}

func TestFailedWriteChangesNothing(t *testing.T) {
	const room = 1 << 20
	names, before := outputs(t), listing(t)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
	defer func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()
	for name := range names {
		if err := Write(name, bytes.Repeat([]byte("x"), 2*room)); !errors.Is(err, syscall.EFBIG) {
			t.Errorf("%s: got %v", name, err)
		}
		if after := listing(t); !maps.Equal(after, before) {
			t.Fatalf("%s: the directory holds %.30q", name, after)
		}
	}
}

func TestWriteObeysTheFilesPermissionAndNotTheDirectorys(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may write anywhere")
	}
	outputs(t)
	must(t, os.Chmod("target", 0o400))
	if err := Write("target", nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
	must(t, os.Chmod(".", 0o500))
	must(t, Write("plain", []byte("short")), os.Chmod(".", 0o700))
	if text := listing(t)["plain"]; text != "short" {
		t.Errorf("got %q", text)
	}
}

func TestWriteToAPipe(t *testing.T) {
	pipe := t.TempDir() + "/pipe"
	must(t, syscall.Mkfifo(pipe, 0o600))
	written := make(chan error)
	go func() { written <- Write(pipe, []byte("report")) }()
	text, err := os.ReadFile(pipe)
	must(t, err, <-written)
	if string(text) != "report" || Exists(pipe) {
		t.Errorf("got %q, or the pipe is gone", text)
	}
}

func TestWriteToRedirectedOutputAddsToIt(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err, os.Symlink("log", "stdout"))
	defer log.Close()
	stdout := os.Stdout
	os.Stdout = log
	_, before := log.WriteString("before ")
	err = Write("stdout", []byte("report"))
	_, after := log.WriteString(" after")
	os.Stdout = stdout
	must(t, before, err, after)
	if text := listing(t)["log"]; text != "before report after" {
		t.Errorf("got %q", text)
	}
}
