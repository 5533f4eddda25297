package cli

import (
	"strings"
	"testing"
	"time"

	"omplint/internal/driver"
)

func TestALongRunTellsItsLog(t *testing.T) {
	const parsed, checked = "omplint: parsed 9 of 600 files\n", "omplint: checked 1 of 2 programs\n"
	for caches, want := range map[bool]string{true: cacheIsFilling + parsed + checked, false: parsed + checked} {
		var log strings.Builder
		p := &progress{out: &log, caches: caches}
		p.update(driver.Progress{Stage: driver.Parsing, Done: 9, Total: 600})
		if p.show(longRun - time.Second); log.Len() > 0 {
			t.Errorf("a short run wrote %q", log.String())
		}
		p.show(longRun)
		p.show(longRun + time.Second)
		p.update(driver.Progress{Stage: driver.Checking, Done: 1, Total: 2})
		p.show(longRun + logInterval)
		if p.erase(); log.String() != want {
			t.Errorf("got %q, want %q", log.String(), want)
		}
	}
}
