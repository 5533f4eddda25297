//go:build e2e

package headers_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// scripts/install-api-headers.sh puts MPICH 5 here.
const mpich = "../../../bin/headers/mpich"

var (
	// beyond matches what came with MPI 5, and MPICH's own additions.
	beyond = regexp.MustCompile(`_(Abi_\w+|toint|fromint|ABI|LOGICAL\d+|INCLUDED|DEFINED|SPEC)$|^MPI_T_(BIND|SCOPE|VERBOSITY|PVAR_CLASS)_INVALID$`)

	prototype  = regexp.MustCompile(`(?m)^\w+ (MPI_\w+)\([^)]*\)`)
	callback   = regexp.MustCompile(`(?m)^typedef \w+ \((MPI_\w+)\)\s*\([^)]*\)`)
	typeName   = regexp.MustCompile(`(?m)^(?:typedef [^(;]*|\} *)\b(MPI_\w+);`)
	macro      = regexp.MustCompile(`(?m)^#define (MPI_[A-Z0-9_]+) `)
	enumerator = regexp.MustCompile(`(?m)^\s+(MPI_[A-Z0-9_]+)\s*(?:=|,|$)`)
	variable   = regexp.MustCompile(`(?m)^extern [^(;]*\b(MPI_[A-Z0-9_]+)\b`)
)

// Each name of the real header must exist, and its declarations must be acceptable as redeclarations.
func TestMPIHeaderDeclaresWhatMPICHDoes(t *testing.T) {
	real := mpichHeader(t)
	var text strings.Builder
	for _, kind := range []struct {
		pattern *regexp.Regexp
		atLeast int
		check   string
	}{
		{prototype, 600, "void use_%[2]s(void) { (void)%[2]s; }\n%[1]s;"},
		{callback, 20, "%[2]s *use_%[2]s;\n%[1]s;"},
		{typeName, 20, "%[2]s *use_%[2]s;"},
		{macro, 250, "void use_%[2]s(void) { (void)%[2]s; }"},
		{enumerator, 60, "int use_%[2]s = %[2]s;"},
		{variable, 5, "void use_%[2]s(void) { (void)%[2]s; }"},
	} {
		matches := kind.pattern.FindAllStringSubmatch(real, -1)
		if len(matches) < kind.atLeast {
			t.Errorf("only %d matches of %s in MPICH's header", len(matches), kind.pattern)
		}
		for _, match := range matches {
			if !beyond.MatchString(match[1]) {
				fmt.Fprintf(&text, kind.check+"\n", match[0], match[1])
			}
		}
	}
	clang(t, text.String(), "-fsyntax-only", "-xc", "-Iinclude")
}

// The models read these values, and do not know which header they came from.
func TestMPIHeaderHasMPICHsValues(t *testing.T) {
	var expressions []string
	for name := range strings.FieldsSeq("PROC_NULL ANY_SOURCE ROOT REQUEST_NULL ORDER_C ORDER_FORTRAN NO_OP REPLACE IN_PLACE BOTTOM STATUS_IGNORE") {
		expressions = append(expressions, "(long)(MPI_"+name+")")
	}
	basicType := regexp.MustCompile(`(?m)^#define (MPI_\w+) \(\(MPI_Datatype\)0x4c`)
	for _, match := range basicType.FindAllStringSubmatch(mpichHeader(t), -1) {
		if !beyond.MatchString(match[1]) {
			expressions = append(expressions, match[1]+" >> 8")
		}
	}
	var text strings.Builder
	for i, e := range expressions {
		fmt.Fprintf(&text, "long value%d = %s;\n", i, e)
	}
	values := func(dir string) [][]string {
		code := clang(t, text.String(), "-S", "-emit-llvm", "-o-", "-xc", "-I"+dir)
		return regexp.MustCompile(`(?m)^@value\d+ = .* i64 (-?\d+)`).FindAllStringSubmatch(code, -1)
	}
	got, want := values("include"), values(mpich)
	if len(expressions) < 60 || len(got) != len(expressions) || len(want) != len(expressions) {
		t.Fatalf("%d and %d values for %d expressions", len(got), len(want), len(expressions))
	}
	for i, e := range expressions {
		if got[i][1] != want[i][1] {
			t.Errorf("%s is %s, but %s in MPICH", e, got[i][1], want[i][1])
		}
	}
}

func TestMPIHeaderIsValidInOldAndNewLanguages(t *testing.T) {
	for standard, language := range map[string]string{"gnu89": "c", "c2x": "c", "c++98": "c++", "c++20": "c++"} {
		clang(t, "", "-fsyntax-only", "-Wall", "-Werror", "-x"+language, "-std="+standard, "-Iinclude")
	}
}

func mpichHeader(t *testing.T) string {
	t.Helper()
	if _, err := os.Stat(mpich); err != nil {
		t.Fatalf("%v; make e2e installs it", err)
	}
	text := clang(t, "", "-E", "-P", "-dD", "-xc", "-I"+mpich)
	return regexp.MustCompile(`enum QMPI_\w+ \{[^}]*`).ReplaceAllString(text, "") // MPICH's own list of its functions
}

// clang compiles a text that follows an inclusion of mpi.h.
func clang(t *testing.T, text string, flags ...string) string {
	t.Helper()
	return compile(t, "mpi.h", text, flags...)
}

// compile does that for any header. The language is C unless the flags say otherwise.
func compile(t *testing.T, header, text string, flags ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "clang-22", slices.Concat([]string{"-xc"}, flags, []string{"-"})...)
	var errors strings.Builder
	command.Stdin, command.Stderr = strings.NewReader("#include <"+header+">\n"+text), &errors
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", flags, err, &errors)
	}
	return string(out)
}
