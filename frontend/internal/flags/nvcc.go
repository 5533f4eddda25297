package flags

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/internal/files"
)

// This file spells the options of the compilers for CUDA and HIP as GCC's.

// inGCCSpelling returns a command's arguments with those of nvcc, hipcc, nvc++ and Clang's own for
// CUDA and HIP replaced by what they come to for the host's compiler.
func inGCCSpelling(compiler string, args []string, dir, file string) []string {
	name := filepath.Base(compiler)
	isWrapper := name == "nvcc_wrapper"
	n := nvccReader{dir: dir, splitsMacros: !isWrapper}
	if isWrapper || isNVCCCommand(name, args, file) {
		args = n.translate(args)
	}
	if languageOf(file, "") == CPlusPlus && !isCUDAFile(file) && filepath.Ext(file) != ".hip" {
		args = append(languageForCPlusPlus(name, args), args...)
	}
	if compilesAsCUDA(args, file) {
		args = append(args, n.cudaMacros()...)
	}
	return append(args, defaultStreamMacros(args)...)
}

// languageForCPlusPlus returns the -x that a compiler implies for a C++ file, where its name alone does not tell.
func languageForCPlusPlus(compiler string, args []string) []string {
	has := func(option string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return arg == option || strings.HasPrefix(arg, option+"=") })
	}
	switch {
	case compiler == "nvcc_wrapper" && !has("--host-only"), compiler == "nvc++" && has("-cuda"):
		return []string{"-x", "cu"}
	case compiler == "hipcc" && has("-fopenmp-targets"):
		return []string{"-x", "c++"}
	}
	return nil
}

func isCUDAFile(file string) bool {
	extension := filepath.Ext(file)
	return extension == ".cu" || extension == ".cuh"
}

func compilesAsCUDA(args []string, file string) bool {
	for i, arg := range slices.Backward(args) {
		if arg == "-x" && i+1 < len(args) {
			return args[i+1] == "cu" || args[i+1] == "cuda"
		}
	}
	return isCUDAFile(file)
}

// isNVCCCommand also knows nvcc by its options, since a wrapper such as mpicxx may stand for it, and
// flags after "--" name no compiler.
func isNVCCCommand(compiler string, args []string, file string) bool {
	if compiler == "nvcc" || compiler == "." && compilesAsCUDA(args, file) {
		return true
	}
	// libtool takes -Xcompiler too, for a compiler that it names.
	isOther := compiler != "hipcc" && toolchainOf(compiler, nil) != ""
	return !isOther && slices.ContainsFunc(args, func(arg string) bool {
		name, value, _ := strings.Cut(arg, "=")
		return nvccOptions[name].onlyNVCC || name == "-arch" && strings.HasPrefix(value, "sm_") || arg == "-x=cu"
	})
}

// defaultStreamMacros stands for Clang's option, which hipcc takes too. Each API reads only its own macro.
func defaultStreamMacros(args []string) []string {
	for _, arg := range slices.Backward(args) {
		switch arg {
		case "-fgpu-default-stream=per-thread":
			return []string{perThreadStream, "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1", "-D__HIP_API_PER_THREAD_DEFAULT_STREAM__=1"}
		case "-fgpu-default-stream=legacy":
			return nil
		}
	}
	return nil
}

const perThreadStream = "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"

// An nvccKind says what is done with an option of nvcc's.
type nvccKind uint8

const (
	nvccUnknown nvccKind = iota // left for the host's compiler
	nvccSwitch                  // has no operand
	nvccOperand                 // has one
	nvccPaths                   // has a list of files or directories
	nvccMacros                  // has a list of macros
	nvccHost                    // has a list of options for the host's compiler
)

type nvccOption struct {
	short string
	kind  nvccKind
	// onlyNVCC says that no other compiler has the option.
	onlyNVCC bool
}

// nvccOptions holds, under both names, the options that bear on a parse, and those whose operand
// could pass for one that does.
var nvccOptions = func() map[string]nvccOption {
	options := map[string]nvccOption{}
	for long, option := range map[string]nvccOption{
		"--include-path":                     {"-I", nvccPaths, false},
		"--system-include":                   {"-isystem", nvccPaths, false},
		"--pre-include":                      {"-include", nvccPaths, false},
		"--define-macro":                     {"-D", nvccMacros, false},
		"--undefine-macro":                   {"-U", nvccMacros, false},
		"--compiler-options":                 {"-Xcompiler", nvccHost, true},
		"--x":                                {"-x", nvccOperand, false},
		"--std":                              {"-std", nvccOperand, false},
		"--ftemplate-depth":                  {"-ftemplate-depth", nvccOperand, false},
		"--default-stream":                   {"-default-stream", nvccOperand, true},
		"--relocatable-device-code":          {"-rdc", nvccOperand, true},
		"--device-c":                         {"-dc", nvccSwitch, true},
		"--device-w":                         {"-dw", nvccSwitch, false},
		"--extended-lambda":                  {"-extended-lambda", nvccSwitch, true},
		"--expt-extended-lambda":             {"-expt-extended-lambda", nvccSwitch, true},
		"--expt-relaxed-constexpr":           {"-expt-relaxed-constexpr", nvccSwitch, true},
		"--no-exceptions":                    {"-noeh", nvccSwitch, false},
		"--shared":                           {"-shared", nvccSwitch, false},
		"--forward-unknown-to-host-compiler": {"-forward-unknown-to-host-compiler", nvccSwitch, true},
		"--compiler-bindir":                  {"-ccbin", nvccOperand, true},
		"--generate-code":                    {"-gencode", nvccOperand, true},
		"--gpu-architecture":                 {"-arch", nvccOperand, false},
		"--gpu-code":                         {"-code", nvccOperand, false},
		"--output-file":                      {"-o", nvccOperand, false},
		"--linker-options":                   {"-Xlinker", nvccOperand, false},
		"--archive-options":                  {"-Xarchive", nvccOperand, true},
		"--ptxas-options":                    {"-Xptxas", nvccOperand, true},
		"--nvlink-options":                   {"-Xnvlink", nvccOperand, true},
		"--cudafe-options":                   {"-Xcudafe", nvccOperand, true},
		"--fatbin-options":                   {"-Xfatbin", nvccOperand, true},
		"--cicc-options":                     {"-Xcicc", nvccOperand, true},
		"--run-args":                         {"-run-args", nvccOperand, true},
		"--target-directory":                 {"-target-dir", nvccOperand, true},
	} {
		options[option.short] = option
		option.onlyNVCC = option.onlyNVCC || option.kind == nvccPaths
		options[long] = option
	}
	return options
}()

type nvccReader struct {
	dir          string
	splitsMacros bool
	// host holds the options for the host's compiler, which nvcc puts before its own.
	host, own []string

	perThread, relocatable, extendedLambdas, relaxedConstexpr bool
}

func (n *nvccReader) translate(args []string) []string {
	for i := 0; i < len(args); i++ {
		name, operand, isJoined := strings.Cut(args[i], "=")
		if arg := args[i]; len(arg) > 2 && arg[2] != '=' && slices.Contains([]string{"-I", "-D", "-U"}, arg[:2]) {
			name, operand, isJoined = arg[:2], arg[2:], true
		}
		option := nvccOptions[name]
		if option.kind == nvccUnknown {
			n.own = append(n.own, args[i])
			continue
		}
		if option.kind != nvccSwitch && !isJoined && i+1 < len(args) {
			i++
			operand = args[i]
		}
		n.read(option, operand)
	}
	if n.perThread {
		n.own = append(n.own, perThreadStream)
	}
	return slices.Concat(n.host, n.own)
}

func (n *nvccReader) read(option nvccOption, operand string) {
	items := splitList(operand)
	switch option.kind {
	case nvccHost:
		// nvcc hands each item to a shell.
		for _, item := range items {
			words, _ := shellquote.Split(item) // then the build fails too
			n.host = append(n.host, words...)
		}
		return
	case nvccPaths:
		if _, err := os.Stat(files.Abs(n.dir, operand)); err == nil {
			items = []string{operand}
		}
	case nvccMacros:
		// nvcc would fail on -DSIZES=1,2, so these flags were not written for it.
		if !n.splitsMacros || slices.ContainsFunc(items, func(item string) bool { return !macroPattern.MatchString(item) }) {
			items = []string{operand}
		}
	default:
		n.readSetting(option.short, operand)
		return
	}
	for _, item := range items {
		n.own = append(n.own, option.short, item)
	}
}

func (n *nvccReader) readSetting(name, operand string) {
	switch name {
	case "-x":
		n.own = append(n.own, name, operand)
	case "-std", "-ftemplate-depth":
		n.own = append(n.own, name+"="+operand)
	case "-shared":
		n.own = append(n.own, name)
	case "-noeh":
		n.own = append(n.own, "-fno-exceptions")
	case "-default-stream":
		n.perThread = operand == "per-thread"
	case "-rdc", "-dc", "-dw":
		n.relocatable = name == "-dc" || operand == "true"
	case "-extended-lambda", "-expt-extended-lambda":
		n.extendedLambdas = true
	case "-expt-relaxed-constexpr":
		n.relaxedConstexpr = true
	}
}

// cudaMacros returns those that nvcc defines only for a file that it compiles as CUDA.
func (n *nvccReader) cudaMacros() (macros []string) {
	if n.relocatable {
		macros = append(macros, "-D__CUDACC_RDC__")
	}
	if n.extendedLambdas {
		macros = append(macros, "-D__CUDACC_EXTENDED_LAMBDA__")
	}
	if n.relaxedConstexpr {
		macros = append(macros, "-D__CUDACC_RELAXED_CONSTEXPR__")
	}
	return macros
}

// splitList splits an operand at its commas. A backslash protects the next character, and double
// quotes, which are kept, protect all between them.
func splitList(operand string) (items []string) {
	var item []byte
	quoted := false
	for i := 0; i < len(operand); i++ {
		switch c := operand[i]; {
		case c == '\\' && i+1 < len(operand):
			i++
			item = append(item, operand[i])
		case c == ',' && !quoted:
			items, item = append(items, string(item)), nil
		default:
			quoted = quoted != (c == '"')
			item = append(item, c)
		}
	}
	return slices.DeleteFunc(append(items, string(item)), func(item string) bool { return item == "" })
}
