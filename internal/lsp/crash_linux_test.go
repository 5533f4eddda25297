package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// killWorkers kills this process's children. No parallel test runs beside the caller.
func killWorkers(t *testing.T) (killed int) {
	lists, err := filepath.Glob("/proc/[0-9]*/status")
	must(t, err)
	for _, path := range lists {
		status, _ := os.ReadFile(path) // the process may have ended
		if strings.Contains(string(status), "\nPPid:\t"+strconv.Itoa(os.Getpid())+"\n") {
			pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			must(t, err)
			if syscall.Kill(pid, syscall.SIGKILL) == nil {
				killed++
			}
		}
	}
	return killed
}

func TestIdleWorkerDies(t *testing.T) {
	c := start(t)
	c.open("a.c", respelt(misspelt))
	c.expect("a.c")
	if killWorkers(t) == 0 {
		t.Fatal("no worker was running")
	}
	c.change("a.c", misspelt)
	c.expect("a.c", ignored)
}

func TestBusyWorkerDies(t *testing.T) {
	slow := "#define M0 1\n"
	for i := range 24 {
		slow += fmt.Sprintf("#define M%d (M%d | M%d)\n", i+1, i, i)
	}
	c := start(t)
	c.open("a.c", slow+"#if M24\n"+respelt(misspelt)+"#endif\n")
	c.await("diagnostics", func(r received) bool {
		killWorkers(t)
		return len(r.published) > 0
	})
	wantText(t, messageOf(c.expect("a.c", notAnalysedCode)[0]), "not analysed")
	c.change("a.c", misspelt)
	c.expect("a.c", ignored)
}
