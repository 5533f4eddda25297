package flags

import (
	"regexp"
	"slices"
	"strings"
)

// Choice holds alternative flags, the best first. The first that Clang accepts is used, if any. Which it accepts
// depends on its version and on the architecture.
type Choice []string

var (
	// extensionPattern matches the flags that turn a set of instructions on or off, for x86 and POWER.
	extensionPattern = regexp.MustCompile(`^-m(no-)?(s?sse[\d.]*a?|avx(2|512[a-z\d]+|10\.\d(-256|-512)?|vnni\w*|ifma|neconvert)?|amx-[a-z\d]+|` +
		`mmx|fma4?|f16c|xop|bmi2?|tbm|lzcnt|popcnt|adx|movbe|cx16|crc32|v?aes|pclmul|vpclmulqdq|sha|gfni|rdrnd|rdseed|rtm|prfchw|` +
		`clflushopt|clwb|fsgsbase|xsave(c|s|opt)?|waitpkg|altivec|vsx|power\d+-vector|mma|htm|crypto|float128)$`)
	layoutPattern    = regexp.MustCompile(`^-m(long-double-(64|80|128)|sve-vector-bits=\d{3,4})$`)
	processorPattern = regexp.MustCompile(`^(-march=|-mcpu=)([a-z\d][\w.-]*)((?:\+[a-z\d][\w.-]*){0,32})$`)
	// intelPattern matches the values of Intel's -x, such as Host or CORE-AVX2.
	intelPattern = regexp.MustCompile(`^-x((?i:host)|[A-Z][A-Z\d.-]{2,}|[a-z]+(?:lake|well|rapids|bridge)[a-z\d-]*|(?:core|common)-avx[\w-]+|avx|s?sse[\d.]+)$`)
)

// clangNames maps other compilers' names of processors to Clang's.
var clangNames = map[string]string{
	"host": "native", "px": "x86-64", "zen": "znver1", "zen2": "znver2", "zen3": "znver3", "zen4": "znver4", "zen5": "znver5",
	"icelake": "icelake-server", "core-avx512": "skylake-avx512", "common-avx512": "skylake-avx512", "mic-avx512": "knl",
	"avx": "sandybridge", "sse4.2": "nehalem", "sse4.1": "penryn", "ssse3": "core2", "sse3": "nocona", "sse2": "x86-64",
}

// predecessors maps a processor that Clang 15 does not know to one that has most of its instructions.
var predecessors = map[string]string{
	"znver4": "icelake-server", "znver5": "znver4", "znver6": "znver5",
	"emeraldrapids": "sapphirerapids", "graniterapids": "sapphirerapids", "graniterapids-d": "graniterapids", "diamondrapids": "graniterapids",
	"raptorlake": "alderlake", "meteorlake": "alderlake", "arrowlake": "alderlake", "arrowlake-s": "alderlake", "lunarlake": "alderlake",
	"pantherlake": "alderlake", "novalake": "alderlake", "gracemont": "alderlake", "sierraforest": "alderlake", "clearwaterforest": "alderlake",
	"grace": "neoverse-v2", "neoverse-v3": "neoverse-v2", "neoverse-v2": "neoverse-n2", "power11": "power10",
}

func (r *reader) readMachine(arg string) bool {
	switch {
	case extensionPattern.MatchString(arg) || layoutPattern.MatchString(arg):
		r.Machine = append(r.Machine, Choice{arg})
	case arg == "-mabm":
		r.Machine = append(r.Machine, Choice{"-mlzcnt"}, Choice{"-mpopcnt"})
	case processorPattern.MatchString(arg):
		r.chooseProcessor(arg)
	case intelPattern.MatchString(arg):
		r.chooseProcessor("-march=" + strings.ToLower(arg[len("-x"):]))
	case arg == "-tp" || strings.HasPrefix(arg, "-tp="):
		names, _ := r.value(arg, "-tp")
		name, _, _ := strings.Cut(names, ",")
		if name == "skylake" { // NVIDIA means the Xeon
			name = "skylake-avx512"
		}
		r.chooseProcessor("-march="+name, "-mcpu="+name)
	default:
		return false
	}
	return true
}

// chooseProcessor adds one choice among some flags, and what comes nearest to them.
func (r *reader) chooseProcessor(flags ...string) {
	var choice Choice
	for _, flag := range flags {
		match := processorPattern.FindStringSubmatch(flag)
		if match == nil || match[2] == "help" {
			return
		}
		option, name, extensions := match[1], match[2], match[3]
		if own, renamed := clangNames[name]; renamed {
			name = own
		}
		for ; name != ""; name = predecessors[name] {
			choice = append(choice, option+name+extensions, option+name)
		}
	}
	r.Machine = append(r.Machine, slices.Compact(choice))
}
