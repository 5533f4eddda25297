package flags

import (
	"path/filepath"
	"regexp"
	"strings"
)

// compilerPattern matches names like "x86_64-linux-gnu-g++-14".
var compilerPattern = regexp.MustCompile(`^(?:.*-)??([A-Za-z_]+(?:\+\+)?)(?:-(\d+)[\d.]*)?$`)

var vendors = map[string]string{
	"gcc": "gcc", "g++": "gcc", "clang": "clang", "clang++": "clang",
	"amdclang": "amdclang", "amdclang++": "amdclang", "hipcc": "amdclang", "aompcc": "amdclang",
	"icx": "icx", "icpx": "icx", "mpiicx": "icx", "mpiicpx": "icx",
	"nvc": "nvhpc", "nvc++": "nvhpc", "pgcc": "nvhpc", "pgc++": "nvhpc",
	"craycc": "cray", "crayCC": "cray", "craycxx": "cray",
	"xlc": "xl", "xlC": "xl", "xlc++": "xl", "xlc_r": "xl", "xlC_r": "xl",
}

// vendorFlags holds the starts of flags that only one vendor has.
var vendorFlags = [][2]string{
	{"-foffload=", "gcc"}, {"-foffload-options=", "gcc"}, {"-fiopenmp", "icx"}, {"-qopenmp", "icx"},
	{"-mp=", "nvhpc"}, {"-gpu=", "nvhpc"}, {"-acc", "nvhpc"}, {"-ta=", "nvhpc"}, {"-ta:", "nvhpc"},
	{"-hacc", "cray"}, {"-qoffload", "xl"},
}

// toolchainOf returns "gcc-14", "gcc" or "", as far as a compiler's name and arguments tell.
func toolchainOf(compiler string, args []string) string {
	if match := compilerPattern.FindStringSubmatch(filepath.Base(compiler)); match != nil && vendors[match[1]] != "" {
		return strings.TrimSuffix(vendors[match[1]]+"-"+match[2], "-")
	}
	for _, arg := range args {
		for _, telltale := range vendorFlags {
			if strings.HasPrefix(arg, telltale[0]) {
				return telltale[1]
			}
		}
	}
	return ""
}
