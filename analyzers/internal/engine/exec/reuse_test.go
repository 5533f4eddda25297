package exec_test

import (
	"strings"
	"testing"
)

func TestACallIsRepeatedOnlyWhileItsFootingHolds(t *testing.T) {
	heavy := "int mode, unread, out; void heavy(int k) { int n;" + strings.Repeat("n = 1;", 200) + offload + "out = mode ? k : -k; }"
	for _, c := range []struct {
		body, sees string
		executed   int
	}{
		// The first call shows that the function is worth recording.
		{"heavy(2); heavy(2); out = 0; heavy(2); heavy(2); see(out);", "-2", 2},
		{"heavy(2); heavy(2); unread = 1; heavy(2); see(out);", "-2", 2},
		{"heavy(2); heavy(2); mode = 1; heavy(2); see(out);", "2", 3},
		{"heavy(2); heavy(2); heavy(3); see(out);", "-3", 3},
	} {
		p := load(t, heavy, c.body)
		if p.run(t, c.sees); p.executed != c.executed {
			t.Errorf("%s: %d calls were executed, want %d", c.body, p.executed, c.executed)
		}
	}
}
