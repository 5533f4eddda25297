package cpp

import (
	"os"
	"os/exec"
	"slices"
)

// Accepts reports whether Clang can preprocess with some flags. They must name the language.
func Accepts(clang, dir string, flags []string) bool {
	cmd := exec.Command(clang, slices.Concat([]string{"-E", "-fno-crash-diagnostics"}, flags, []string{os.DevNull})...)
	cmd.Dir = dir
	return cmd.Run() == nil
}
