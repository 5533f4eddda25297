package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestManualListsEveryFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/usage.md")
	if err != nil {
		t.Fatal(err)
	}
	new(arguments).flags().VisitAll(func(flag *pflag.Flag) {
		row := "| `--" + flag.Name
		if flag.Shorthand != "" {
			row = "| `-" + flag.Shorthand + "`, `--" + flag.Name
		}
		if !flag.Hidden && !strings.Contains(string(manual), row) {
			t.Errorf("docs/usage.md has no row for --%s", flag.Name)
		}
	})
}

func TestCacheSize(t *testing.T) {
	t.Setenv(cacheSizeVariable, "3GiB")
	for flags, want := range map[string]int64{"": 3 << 30, "--cache-size=500MB": 500e6, "--cache-size=0": 0, "--cache-size=much": 0} {
		a, err := parseArguments(append(strings.Fields(flags), "."))
		if (err != nil) != (want == 0) || err == nil && a.options.CacheSize != want {
			t.Errorf("%q: got %d and %v", flags, a.options.CacheSize, err)
		}
	}
	t.Setenv(cacheSizeVariable, "much")
	if _, err := parseArguments([]string{"."}); err == nil || !strings.Contains(err.Error(), cacheSizeVariable) {
		t.Errorf("got %v", err)
	}
}
