package flags

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"omplint/internal/ir"
)

// fortran is recognised only to be refused.
const fortran Language = "Fortran"

// readLanguage takes the value of -x.
func (r *reader) readLanguage(name string) {
	switch strings.TrimSuffix(name, "-header") {
	case "c":
		r.Language, r.Build.Dialect = C, ir.Plain
	case "c++", "c++-module", "c++-user", "c++-system", "c++-header-unit":
		r.Language, r.Build.Dialect = CPlusPlus, ir.Plain
	case "cu", "cuda":
		r.Language, r.Build.Dialect = CPlusPlus, ir.CUDA
	case "hip":
		r.Language, r.Build.Dialect = CPlusPlus, ir.HIP
	case "none":
		r.Language, r.Build.Dialect = "", ir.Plain
	}
}

func languageOf(file, compiler string) Language {
	switch extension := filepath.Ext(file); {
	case slices.Contains([]string{".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08"}, strings.ToLower(extension)):
		return fortran
	case (extension == ".c" || extension == ".h" || extension == ".i") && !compilesCPlusPlus(compiler):
		return C
	}
	return CPlusPlus
}

// compilesCPlusPlus reports whether a compiler takes even a ".c" file for C++.
func compilesCPlusPlus(compiler string) bool {
	name := filepath.Base(compiler)
	return name == "CC" || slices.ContainsFunc([]string{"++", "cxx", "icpx", "icpc", "mpiCC", "crayCC"}, func(part string) bool {
		return strings.Contains(name, part)
	})
}

// beforeCPP20 matches the older standards of C++, and the lack of any.
var beforeCPP20 = regexp.MustCompile(`^$|\+\+(98|[01].)$`)

func (r *reader) settleStandard() {
	if strings.Contains(r.Standard, "++") != (r.Language == CPlusPlus) {
		r.Standard = "" // one list of flags often serves a project's C and C++ files
	}
	// From C23 on, Clang refuses the old C that -fpermissive is given for.
	if r.Standard == "" && (!r.Permissive || r.Language != C) {
		r.Standard = r.Compiler.newerStandard(r.Language)
	}
	if r.needsCPP20 && r.Language == CPlusPlus && beforeCPP20.MatchString(r.Standard) {
		r.Standard = "gnu++20"
	}
	r.Permissive = r.Permissive && r.Language == CPlusPlus // what it allows in C, Clang only warns of
}

// standardNames maps a recent standard to the name that every Clang that has it accepts, the first version
// that has it, and the standard to use with versions before that.
var standardNames = map[string]struct {
	name  string
	since int
	older string
}{
	"++23": {"++2b", 0, ""}, "++26": {"++2c", 17, "++2b"}, "++2c": {"++2c", 17, "++2b"},
	"23": {"2x", 0, ""}, "2y": {"2y", 19, "2x"},
}

// LanguageFlags returns the flags that give a major version of Clang the language and its dialect.
func (s Set) LanguageFlags(clangVersion int) []string {
	standard := s.Standard
	switch {
	case standard == "" && s.Language == C:
		standard = "gnu17"
	case standard == "":
		standard = "gnu++17" // the default of GCC since 11, but of Clang only since 16
	}
	year := strings.TrimPrefix(strings.TrimPrefix(standard, "gnu"), "c")
	if working, renamed := standardNames[year]; renamed {
		if standard = strings.TrimSuffix(standard, year); clangVersion >= working.since {
			standard += working.name
		} else {
			standard += working.older
		}
	}
	// Some of Clang's warnings are errors by default, on code that other compilers accept.
	return slices.Concat(s.languageSelection(clangVersion), []string{"-std=" + standard, "-Wno-everything"}, s.Dialect)
}
