package model_test

import (
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/wanttest"
)

func TestFindingsNameTheWaitThatIsNeededAndTheOneThatMissed(t *testing.T) {
	for file, wants := range map[string][]string{
		"mpi/requests.c":  {"'MPI_Wait(&r, MPI_STATUS_IGNORE)'", "this wait does not cover the operation"},
		"sycl/queues.cpp": {"'other.wait()'"},
		"opencl/opencl.c": {"'clFinish(q)'"},
	} {
		text := wanttest.Run(t, wanttest.Load(t, filepath.Join(fixtures, file))).Text(t)
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("%s: no finding says %s", file, want)
			}
		}
	}
}
