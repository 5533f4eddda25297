package lower_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"omplint/frontend"
)

// TestMeaning checks that the IR of each program in testdata/run prints what the compiled program does.
func TestMeaning(t *testing.T) {
	programs := [][]string{
		{"values.c"},
		{"lifetimes.cpp", "-std=c++14"},
		{"lifetimes.cpp", "-std=c++17"},
		{"bases.cpp", "-std=c++17"},
		{"generic.cpp", "-std=c++20"},
	}
	printed := make([]string, len(programs))
	eachClang(t, func(t *testing.T, f *frontend.Frontend) {
		for i, program := range programs {
			name, flags := filepath.Join("run", program[0]), program[1:]
			t.Run(strings.Join(program, ""), func(t *testing.T) {
				if printed[i] == "" {
					printed[i] = compileAndRun(t, f.Clang(), filepath.Join("testdata", name), flags)
				}
				compareLines(t, execute(t, parse(t, f, name, "", flags...)), printed[i])
			})
		}
	})
}

func compileAndRun(t *testing.T, clang, source string, flags []string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	args := append([]string{"-w", source, "-o", program}, flags...)
	if filepath.Ext(source) == ".cpp" {
		args = append(args, "--driver-mode=g++")
	}
	if out, err := exec.CommandContext(t.Context(), clang, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	out, err := exec.CommandContext(t.Context(), program).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}
