package nearest

import "testing"

func TestHint(t *testing.T) {
	valid := []string{"exclude", "flags", "flag-sets", "stale-host-read", "stale-device-read"}
	for word, want := range map[string]string{
		"exlcude":           "exclude",
		"EXCLUDES":          "exclude",
		"flag":              "flags",
		"flag_sets":         "flag-sets",
		"host-read":         "stale-host-read",
		"stale_device_read": "stale-device-read",
	} {
		if got := Hint(word, valid); got != `; did you mean "`+want+`"?` {
			t.Errorf("Hint(%q) = %s, want %s", word, got, want)
		}
	}
	if got := Hint("a", nil); got != "" {
		t.Errorf("with no valid name, Hint = %s", got)
	}
}
