// Package flags reads the arguments of any vendor's compiler. They come from a repository that may
// be hostile, so none reaches Clang as it is: those on an allow-list are checked and spelt anew,
// and none of them can run a program, load a plugin, read more arguments or write a file.
package flags

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"omplint/internal/files"
	"omplint/internal/ir"
)

// Language is the language of a source file, as Clang's -x names it.
type Language string

// The languages that can be analysed. CUDA and HIP are C++, with a Build.Dialect.
const (
	C         Language = "c"
	CPlusPlus Language = "c++"
)

// Set is what matters of one compile command.
type Set struct {
	Language Language
	Standard string // as for -std=
	// Dialect holds the flags that both the preprocessor and the parser need.
	Dialect []string
	// Machine holds those that describe the processor. Both need them too, but only where Clang knows them.
	Machine []Choice
	// Search holds those that say where headers are, with absolute paths.
	Search []string
	// Predefined holds the -D and -U flags that give macros the values that they have with the user's compiler.
	Predefined []string
	// Macros holds the -D and -U flags and the forced includes, in order.
	Macros []string
	// Permissive says that the build has g++ accept invalid code, with -fpermissive.
	Permissive bool
	OpenMP     OpenMPExtent
	// NamesModel says that a flag turns OpenMP on, or OpenACC on or off.
	NamesModel bool
	Compiler   Compiler
	Toolkits   Toolkits
	Build      ir.Build
}

// Path returns the last value of an option in Search, such as "--sysroot=", or "".
func (s Set) Path(option string) string {
	for _, flag := range slices.Backward(s.Search) {
		if path, ok := strings.CutPrefix(flag, option); ok {
			return path
		}
	}
	return ""
}

type reader struct {
	Set
	dir  string
	args []string

	models        modelFlags
	memory        memoryFlags
	openMPVersion string // as in -fopenmp-version=52
	needsCPP20    bool   // a flag of GCC's turns on a part of C++20
	includePrefix string // from -iprefix
}

// Read cleans the arguments with which compiler, running in dir, compiles file. If toolchain is
// empty, the compiler's name and the arguments tell what they can.
func Read(compiler, toolchain string, args []string, dir, file string) Set {
	r := &reader{dir: dir, args: unwrap(inGCCSpelling(compiler, args, dir, file))}
	// HIP's headers demand a platform, which its compiler supplies unasked.
	if filepath.Base(compiler) == "hipcc" && !slices.Contains(args, "-D__HIP_PLATFORM_NVIDIA__") {
		r.read("-D__HIP_PLATFORM_AMD__")
	}
	for len(r.args) > 0 {
		r.read(r.take())
	}
	r.settleDialect(compiler, file)
	r.Build.Toolchain = cmp.Or(toolchain, toolchainOf(compiler, args))
	r.Compiler = identify(compiler, dir, r.Build.Toolchain)
	r.settleStandard()
	r.settleModels()
	r.settleMemory()
	slices.Sort(r.Build.Defines)
	r.Build.Defines = slices.Compact(r.Build.Defines)
	return r.Set
}

// unwrap removes wrappers such as -Xclang and -Wp from the arguments that a driver passes to its preprocessor
// or front end, and drops the arguments that it passes to other tools.
func unwrap(args []string) []string {
	var bare []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-Xclang" || arg == "-Xpreprocessor" || arg == "-Xcompiler" || arg == "-Xarch_host":
		case strings.HasPrefix(arg, "-Wp,"):
			bare = append(bare, strings.Split(arg, ",")[1:]...)
		case strings.HasPrefix(arg, "-Xopenmp-target") || strings.HasPrefix(arg, "-Xarch_") || strings.HasPrefix(arg, "-Xoffload") ||
			strings.HasPrefix(arg, "-Xsycl") || slices.Contains(takeAnArgument, arg):
			i++
		default:
			bare = append(bare, arg)
		}
	}
	return bare
}

// takeAnArgument holds dropped flags whose argument might be mistaken for a flag that is kept.
var takeAnArgument = []string{"-o", "-MF", "-MT", "-MQ", "-MJ", "-Xlinker", "-Xassembler", "-Xs", "-Xcuda-ptxas", "-Xptxas", "-mllvm"}

func (r *reader) take() string {
	if len(r.args) == 0 {
		return ""
	}
	arg := r.args[0]
	r.args = r.args[1:]
	return arg
}

// value reads the value of an option that may be joined to it, with or without "=", or follow it.
func (r *reader) value(arg, option string) (string, bool) {
	value, ok := strings.CutPrefix(arg, option)
	switch {
	case !ok:
		return "", false
	case value == "":
		return r.take(), true
	}
	return strings.TrimPrefix(value, "="), true
}

// pathOptions maps the options that name a directory to their spelling for Clang. Longer ones
// stand before their prefixes.
var pathOptions = [][2]string{
	{"-I", "-I"}, {"--include-directory", "-I"}, {"-iquote", "-iquote"}, {"-isystem-after", "-idirafter"},
	{"-isystem", "-isystem"}, {"-cxx-isystem", "-isystem"}, {"-idirafter", "-idirafter"}, {"-isysroot", "-isysroot"},
	{"-iwithprefixbefore", "-I"}, {"-iwithprefix", "-idirafter"},
	{"--sysroot", "--sysroot="}, {"--gcc-toolchain", "--gcc-toolchain="}, {"--gcc-install-dir", "--gcc-install-dir="},
}

var dialectFlags = []string{
	"-m32", "-m64", "-fexceptions", "-fno-exceptions", "-frtti", "-fno-rtti", "-fsigned-char", "-funsigned-char",
	"-fshort-enums", "-fshort-wchar", "-fms-extensions", "-fgnu89-inline", "-fno-operator-names", "-fchar8_t",
	"-fno-char8_t", "-fsized-deallocation", "-fno-sized-deallocation", "-faligned-new", "-ffreestanding", "-fblocks",
	"-fno-signed-char", "-fno-unsigned-char", "-fpack-struct", "-fno-access-control", "-fdeclspec", "-fgnu-keywords", "-fno-gnu-keywords",
	"-flax-vector-conversions", "-fdelayed-template-parsing", "-fenable-matrix", "-fexperimental-library",
	"-ffast-math", "-fno-fast-math", "-ffinite-math-only", "-fno-finite-math-only",
}

var searchFlags = []string{"-nostdinc", "-nostdinc++", "-stdlib=libc++", "-stdlib=libstdc++"}

var (
	macroPattern    = regexp.MustCompile(`^([A-Za-z_$][\w$]*)($|[=(][^\n\r]*$)`)
	standardPattern = regexp.MustCompile(`^(?:--?std=|--?)((?:c|gnu)(?:\+\+)?\d[\da-z])$`)
	// Clang makes the name of a configuration file from the target, so it must hold no path.
	targetPattern = regexp.MustCompile(`^(x86_64|amd64|i[3-6]86|aarch64|arm|powerpc|ppc|riscv|s390x|loongarch)\w*(-[\w.]+){1,3}$`)
	limitPattern  = regexp.MustCompile(`^-f(template-depth|constexpr-depth|constexpr-steps|bracket-depth|pack-struct)=\d{1,9}$`)
	openMPPattern = regexp.MustCompile(`^-fopenmp-version=(\d\d)$`)
	// These are GCC's spellings of two of the limits.
	depthPattern = regexp.MustCompile(`^-ftemplate-depth-(\d{1,9})$`)
	stepsPattern = regexp.MustCompile(`^-fconstexpr-(ops|loop)-limit=\d+$`)
)

func (r *reader) read(arg string) {
	switch {
	case r.readBuild(arg) || r.readModel(arg) || r.readMemory(arg) || r.readToolkit(arg):
	case r.readPath(arg) || r.readMacro(arg) || r.readMachine(arg) || r.readFeature(arg):
	case slices.Contains(dialectFlags, arg) || limitPattern.MatchString(arg):
		r.Dialect = append(r.Dialect, arg)
	case slices.Contains(searchFlags, arg):
		r.Search = append(r.Search, arg)
	case standardPattern.MatchString(arg):
		r.Standard = standardPattern.FindStringSubmatch(arg)[1]
	case arg == "-target" || strings.HasPrefix(arg, "--target"):
		if target, _ := r.value(strings.TrimLeft(arg, "-"), "target"); targetPattern.MatchString(target) {
			r.Dialect = append(r.Dialect, "--target="+target)
		}
	case arg == "-x":
		r.readLanguage(r.take())
	case strings.HasPrefix(arg, "-x"):
		r.readLanguage(arg[len("-x"):])
	}
}

// readFeature reads the flags that Clang spells otherwise, or has no word for.
func (r *reader) readFeature(arg string) bool {
	switch {
	case openMPPattern.MatchString(arg):
		r.openMPVersion = openMPPattern.FindStringSubmatch(arg)[1]
	case arg == "-fpermissive" || arg == "-fno-permissive":
		r.Permissive = arg == "-fpermissive"
	case arg == "-fconcepts" || arg == "-fcoroutines":
		r.needsCPP20 = true
	case arg == "-pthread":
		r.Macros = append(r.Macros, "-D_REENTRANT")
	case arg == "-Ofast":
		r.Dialect = append(r.Dialect, "-ffast-math")
	case depthPattern.MatchString(arg):
		r.Dialect = append(r.Dialect, depthPattern.ReplaceAllString(arg, "-ftemplate-depth=$1"))
	case stepsPattern.MatchString(arg): // GCC counts in other units, and the time limit still holds
		r.Dialect = append(r.Dialect, "-fconstexpr-steps=999999999")
	default:
		return false
	}
	return true
}

func (r *reader) readBuild(arg string) bool {
	switch arg {
	case "-shared", "-fPIC", "-fpic":
		r.Build.SharedLibrary = true
	case "-fcommon", "-fno-common":
		r.Build.CommonSymbols = arg == "-fcommon"
	default:
		return false
	}
	return true
}

func (r *reader) readPath(arg string) bool {
	if prefix, ok := r.value(arg, "-iprefix"); ok {
		r.includePrefix = prefix
		return true
	}
	for _, option := range pathOptions {
		if path, ok := r.value(arg, option[0]); ok {
			if strings.HasPrefix(arg, "-iwithprefix") {
				path = r.includePrefix + path
			}
			if !filepath.IsAbs(path) {
				path = r.dir + string(filepath.Separator) + path // not cleaned: ".." may follow a link
			}
			r.Search = append(r.Search, option[1]+strings.TrimSuffix(path, "/."))
			return true
		}
	}
	return false
}

func (r *reader) readMacro(arg string) bool {
	if arg == "-include-pch" { // it is never loaded, but the header that it was made from may lie beside it
		precompiled := r.take()
		if header := strings.TrimSuffix(precompiled, filepath.Ext(precompiled)); header != precompiled && exists(files.Abs(r.dir, header)) {
			r.forceInclude("-include", header)
		}
		return true
	}
	for _, option := range []string{"-D", "-U"} {
		if text, ok := r.value(arg, option); ok {
			if match := macroPattern.FindStringSubmatch(text); match != nil {
				r.define(option, match[1], text)
			}
			return true
		}
	}
	for _, option := range [][2]string{{"-include", "-include"}, {"--include", "-include"}, {"-imacros", "-imacros"}} {
		if name, ok := r.value(arg, option[0]); ok {
			r.forceInclude(option[1], name)
			return true
		}
	}
	return false
}

// forceInclude has a header read before the source. CMake names one twice for Clang, once as precompiled.
func (r *reader) forceInclude(option, name string) {
	if local := filepath.Join(r.dir, name); !filepath.IsAbs(name) && exists(local) {
		name = local // and otherwise it is on the search path
	}
	// -Xclang bypasses the driver, which would load a precompiled header of that name.
	flags := []string{"-Xclang", option, "-Xclang", name}
	isRepeat := slices.Equal(r.Macros[max(0, len(r.Macros)-len(flags)):], flags)
	if name != "" && name[0] != '@' && name[0] != '-' && !strings.ContainsAny(name, "\"\n\r") && !isRepeat {
		r.Macros = append(r.Macros, flags...)
	}
}

func (r *reader) define(option, name, text string) {
	r.Macros = append(r.Macros, option+text)
	r.Build.Defines = slices.DeleteFunc(r.Build.Defines, func(defined string) bool { return defined == name || strings.HasPrefix(defined, name+"=") })
	if option == "-D" {
		r.Build.Defines = append(r.Build.Defines, name)
		if strings.HasPrefix(text, name+"="+name) {
			r.Build.Defines = append(r.Build.Defines, text)
		}
	}
}

func exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
