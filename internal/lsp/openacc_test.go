package lsp

import (
	"strings"
	"testing"

	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/wanttest"
)

const accelerated = `#include <openacc.h>
int main(void) {
  double a[8] = {0}, b[8] = {0}, c[8], sum = 0;
  int n = 8;
  #pragma acc data copyin(a[0:n])
  {
    #pragma acc parallel loop present(a[0:n]) copyout(c)
    for (int i = 0; i < n; i++)
      c[i] = a[i] + b[i]++;
    #pragma acc kernels
    sum = a[0];
  }
  acc_copyin(b, sizeof b);
  #pragma acc update self(b)
  #pragma acc exit data delete(b)
  return c[0] > sum;
}
`

func openAccelerated(t *testing.T, text string) *client {
	c := start(t)
	c.write("a.c", text)
	c.writeDatabase(c.dir, "-fopenacc", "a.c")
	c.open("a.c", text)
	return c
}

func TestHoverSpeaksOpenACC(t *testing.T) {
	c := openAccelerated(t, accelerated)
	c.expect("a.c")
	for word, wants := range map[string][]string{
		"data copyin": {"what this OpenACC directive does", "- `a[0:n]` (copyin): allocates on the device, copies to the device, frees the device copy"},
		"parallel loop": {
			"- `a[0:n]` (present): is present, so it only changes a reference counter",
			"- `c` (copyout): allocates on the device, copies to the host, frees the device copy",
			"- `b` (implicit): allocates on the device, copies to the device, copies to the host",
			"- `n` (implicit): firstprivate: passes the value in",
			trafficText("`b` (64 bytes)", "`c` (64 bytes), `b` (64 bytes); 128 bytes in all"),
			"This kernel was checked.",
		},
		"kernels":     {"- `sum` (implicit): allocates on the device, copies to the device, copies to the host"},
		"acc_copyin":  {"what this OpenACC routine does", "- `b` (acc_copyin): allocates on the device, copies to the device"},
		"update self": {"- `b` (self): copies to the host"},
		"exit data":   {"- `b` (delete): frees the device copy"},
	} {
		hover := c.hover("a.c", word)
		wantText(t, hover, wants...)
		wantEqual(t, "OpenMP's word over "+word, wanttest.OpenMPWord(hover), "")
	}
}

func TestEveryActionHasOpenACCWords(t *testing.T) {
	for action := event.Allocates; action != 0; action <<= 1 {
		wantEqual(t, "OpenMP's word", wanttest.OpenMPWord(describeActions(action, ir.OpenACC)), "")
	}
}

func TestDiagnosticSpeaksOpenACC(t *testing.T) {
	c := openAccelerated(t, strings.Replace(accelerated, "copyout(c)", "create(c)", 1))
	wantText(t, messageOf(c.expect("a.c", "stale-host-read")[0]), "'c' is in a 'create' clause", "use 'copyout' for it")
}
