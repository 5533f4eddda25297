package main

import (
	"os/exec"
	"strings"
	"testing"

	"omplint/internal/files/filestest"
)

// limited runs a command under "ulimit -v", and returns its exit status and standard error.
func limited(t *testing.T, kibibytes string, args ...string) (int, string) {
	t.Helper()
	command := exec.Command("sh", append([]string{"-c", `ulimit -v "$0" && exec env "$@"`, kibibytes}, args...)...)
	var stderr strings.Builder
	command.Stderr = &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), stderr.String()
}

func TestSmallAddressSpaceIsRefusedInOneLine(t *testing.T) {
	// Without that setting, glibc now and then leaves Go's runtime no room to start.
	status, stderr := limited(t, "1500000", "MALLOC_ARENA_MAX=1", "omplint", "../../examples/heat")
	const want = "omplint: error: ulimit -v 1500000 leaves too little address space; omplint needs ulimit -v 1700000 or more\n"
	if status != 2 || stderr != want {
		t.Errorf("exit status %d, and\n%s", status, stderr)
	}
}

func TestLimitedAddressSpaceServesManyCores(t *testing.T) {
	if status, stderr := limited(t, "1900000", "GOMAXPROCS=128", "omplint", "--no-cache", "../../examples/heat"); status != 1 || !strings.Contains(stderr, "2 files analysed") {
		t.Errorf("exit status %d, and\n%s", status, stderr)
	}
}

func TestWorkerOutOfAddressSpaceNamesTheLimit(t *testing.T) {
	dir := filestest.Tree(t, map[string]string{"big.c": "int a[] = {" + strings.Repeat("1,", 1_400_000) + "};\n"})
	if status, stderr := limited(t, "1700000", "omplint", "--no-cache", dir); status != 2 || !strings.Contains(stderr, "ran out of memory under ulimit -v 1700000") {
		t.Errorf("exit status %d, and\n%s", status, stderr)
	}
}

func TestHeapThatOutgrowsTheAddressSpaceEndsInOneLine(t *testing.T) {
	status, stderr := limited(t, "1900000", "hoard")
	const want = "omplint: error: ulimit -v 1900000 leaves too little address space; raise the limit, or check fewer files at a time\n"
	if status != 2 || stderr != want {
		t.Errorf("exit status %d, and\n%s", status, stderr)
	}
}
