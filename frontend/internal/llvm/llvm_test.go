package llvm

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// machine lays out Debian's 17, a 21 without its library, conda-forge's 19, Homebrew's 18 and a 14.
func machine(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	for _, name := range []string{
		"usr/lib/llvm-17/bin/clang", "usr/lib/llvm-17/lib/clang/17/include/stddef.h", "usr/lib/arch/libclang-17.so.17", "usr/bin/cc",
		"usr/lib/llvm-21/bin/clang", "usr/lib/llvm-21/lib/clang/21/include/stddef.h",
		"usr/lib/llvm-14/bin/clang", "usr/lib/llvm-14/lib/clang/14.0.6/include/stddef.h", "usr/lib/llvm-14/lib/libclang.so.1",
		"conda/bin/clang-19", "conda/lib/clang/19/include/stddef.h", "conda/lib/libclang.so.13",
		"brew/bin/clang", "brew/lib/clang/18/include/stddef.h", "brew/lib/libclang.dylib",
	} {
		path := filepath.Join(root, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600))
	}
	if err := errors.Join(err,
		os.Symlink(root+"/usr/lib/arch/libclang-17.so.17", root+"/usr/lib/llvm-17/lib/libclang-17.so.1"),
		os.Symlink(root+"/usr/lib/llvm-17/bin/clang", root+"/usr/bin/clang"),
	); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestNewest(t *testing.T) {
	root := machine(t)
	t.Chdir(root)
	for _, c := range []struct {
		env  Environment
		want int
	}{
		{Environment{Path: root + "/usr/bin"}, 17},
		{Environment{Path: root + "/usr/bin:" + root + "/conda/bin"}, 19},
		{Environment{Path: "conda/bin", Prefixes: []string{root + "/usr/lib/llvm-*", root + "/brew"}}, 18},
		{Environment{Prefixes: []string{root + "/usr/lib/llvm-14", root + "/usr/lib/llvm-21"}}, 0},
	} {
		if got, err := c.env.Newest(); got.Major != c.want || (err == nil) != (c.want > 0) {
			t.Errorf("%v: got %+v and %v", c.env, got, err)
		}
	}
}

func TestNamed(t *testing.T) {
	root := machine(t)
	env := Environment{Prefixes: []string{root + "/usr/lib/llvm-*"}}
	for name, clang := range map[string]string{
		"conda": "conda/bin/clang-19", "brew/lib": "brew/bin/clang", "conda/lib/libclang.so.13": "conda/bin/clang-19",
		"usr/lib/arch/libclang-17.so.17": "usr/lib/llvm-17/bin/clang", "usr/lib/llvm-14": "", "usr/bin/cc": "", "gone": "",
	} {
		if got, err := env.Named(filepath.Join(root, name)); (err == nil) != (clang != "") || err == nil && got.Clang != filepath.Join(root, clang) {
			t.Errorf("%s: got %+v and %v", name, got, err)
		}
	}
}
