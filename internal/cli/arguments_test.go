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
