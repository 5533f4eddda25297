package headers

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// gccOnlyHeaders holds the headers that come with GCC, that Clang can read, and that some Clang lacks.
var gccOnlyHeaders = []string{
	"quadmath.h", "quadmath_weak.h", "acc_prof.h", "ISO_Fortran_binding.h", "gcov.h",
	"backtrace.h", "backtrace-supported.h", "stdckdint.h", "stdfix.h",
}

// Forward fills a new directory with headers that each include their namesake in GCC's directory.
// That one cannot be searched itself: Clang's stdatomic.h and unwind.h would go on to GCC's.
func Forward(dir, gccInclude string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	for _, name := range gccOnlyHeaders {
		path := filepath.Join(gccInclude, name)
		if _, err := os.Stat(path); err != nil || strings.ContainsAny(path, "\"\n\r") {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, "#include \"%s\"\n", path), 0o600); err != nil {
			return err
		}
	}
	return nil
}
