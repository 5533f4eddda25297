package frontend

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/gcc"
	"omplint/frontend/internal/headers"
	"omplint/internal/toolchain"
)

// findGCC returns the GCC that the command names, or else the one that Clang would take. isApart says
// that it is installed where Clang does not look by itself.
func (t *translation) findGCC() (install gcc.Install, isApart bool) {
	set := t.Job.Flags
	if dir := set.Path("--gcc-install-dir="); dir != "" {
		return gcc.At(dir), false
	}
	major := 0
	if set.Compiler.Family == toolchain.GCC {
		major = set.Compiler.Major
	}
	if prefix := cmp.Or(set.Path("--gcc-toolchain="), set.Compiler.Prefix); prefix != "" && prefix != "/usr" {
		if install = gcc.Find(prefix, major); install.Dir != "" {
			return install, true
		}
	}
	for _, prefix := range []string{filepath.Dir(filepath.Dir(t.Install.Clang)), set.Path("--sysroot=") + "/usr"} {
		if install = gcc.Find(prefix, major); install.Dir != "" {
			break
		}
	}
	return install, false
}

// gccFlags returns the flags with which Clang finds the headers of the job's GCC, and the directory that holds them.
func (t *translation) gccFlags() (args []string, include string, err error) {
	install, isApart := t.findGCC()
	if install.Dir == "" {
		return nil, "", nil
	}
	forwards := filepath.Join(t.fallbacks, "gcc")
	if err := headers.Forward(forwards, install.Include()); err != nil {
		return nil, "", err
	}
	args = []string{"-idirafter" + forwards}
	// With --gcc-toolchain alone, Clang overlooks a GCC whose target has a vendor's name in it, such as conda's.
	const firstWithInstallDir = 16
	set := t.Job.Flags
	namesTarget := slices.ContainsFunc(set.Dialect, func(flag string) bool { return strings.HasPrefix(flag, "--target=") })
	if isApart && !namesTarget && set.Language == flags.CPlusPlus && t.Install.Major >= firstWithInstallDir && install.HasCPlusPlus() {
		args = append(args, "--gcc-install-dir="+install.Dir)
	}
	return args, install.Include(), nil
}
