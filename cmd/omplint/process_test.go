package main

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"omplint/internal/files/filestest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// endless keeps the preprocessor busy for longer than any test waits, in little memory.
const endless = `#if __INCLUDE_LEVEL__ < 60
#include "slow.c"
#include "slow.c"
#endif
`

// processesUsing returns the command lines of the processes whose environment mentions dir.
func processesUsing(dir string) (commands []string) {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		if environment, _ := os.ReadFile(path); bytes.Contains(environment, []byte(dir)) {
			command, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "cmdline"))
			commands = append(commands, string(command))
		}
	}
	return commands
}

func TestProgressOnATerminalAndCtrlC(t *testing.T) {
	t.Parallel()
	temp := t.TempDir()
	command := exec.Command("omplint", "--no-cache", "-j", "2", "-o", "out.txt", ".")
	command.Dir = filestest.Tree(t, map[string]string{"quick.c": "int a;\n", "slow.c": endless, "out.txt": "earlier"})
	command.Env = append(os.Environ(), "TMPDIR="+temp, "TERM=xterm")
	terminal, err := pty.Start(command)
	must(t, err)
	defer terminal.Close()

	var screen bytes.Buffer
	for !strings.Contains(screen.String(), "parsed 1 of 2 files") {
		if _, err := io.CopyN(&screen, terminal, 1); err != nil {
			t.Fatalf("the run ended with %q", &screen)
		}
	}
	_, err = terminal.WriteString("\x03")
	must(t, err)
	_, _ = io.Copy(&screen, terminal) // a terminal ends with an error when its program does
	if exit, ok := errors.AsType[*exec.ExitError](command.Wait()); !ok || exit.ExitCode() != 130 || !strings.HasSuffix(screen.String(), "\r\x1b[K") {
		t.Errorf("ended with %v, showing %q", exit, &screen)
	}

	// A process that has been killed takes a moment to go.
	for deadline := time.Now().Add(20 * time.Second); len(processesUsing(temp)) > 0 && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	left, _ := os.ReadDir(temp)
	output, _ := os.ReadFile(filepath.Join(command.Dir, "out.txt"))
	if running := processesUsing(temp); len(running) > 0 || len(left) > 0 || string(output) != "earlier" {
		t.Errorf("left the processes %q, the files %v and the output %q", running, left, output)
	}
}

func TestReadOnlyTree(t *testing.T) {
	t.Parallel()
	// The usual temporary directory of a test is closed to other users.
	dir, err := os.MkdirTemp("", "omplint-test")
	must(t, err)
	must(t, os.CopyFS(filepath.Join(dir, "src"), os.DirFS("testdata/small")))
	must(t, os.Mkdir(filepath.Join(dir, "src", "closed"), 0))
	self, err := exec.LookPath("omplint")
	must(t, err)
	program, err := os.ReadFile(self)
	must(t, err)
	syscall.ForkLock.Lock() // a child that inherited the open file would keep it from being run
	err = os.WriteFile(filepath.Join(dir, "omplint"), program, 0o755)
	syscall.ForkLock.Unlock()
	must(t, err)
	setMode := func(mode fs.FileMode) {
		for _, name := range []string{".", "src", "src/clean.c", "src/faulty.c"} {
			must(t, os.Chmod(filepath.Join(dir, name), mode))
		}
	}
	setMode(0o555)
	t.Cleanup(func() {
		setMode(0o755)
		must(t, os.RemoveAll(dir))
	})

	command := exec.Command("./omplint", "src")
	command.Dir, command.Env = dir, append(os.Environ(), "HOME="+dir, "XDG_CACHE_HOME=")
	if os.Geteuid() == 0 {
		const nobody = 65534 // permissions do not bind root
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	output, err := command.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); !ran || bytes.Contains(output, []byte("omplint: error:")) && os.Geteuid() == 0 {
		t.Skipf("an unprivileged user cannot run omplint or its LLVM here: %v %s", err, output)
	}
	for _, want := range []string{"[ignored-directive]", "src/closed: error: not analysed: cannot list the directory: permission denied", "2 files analysed"} {
		if !bytes.Contains(output, []byte(want)) {
			t.Errorf("%q is not in\n%s", want, output)
		}
	}
}
