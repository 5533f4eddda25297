package llvm

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tree makes empty files, and a link for each name like "link -> target".
func tree(t *testing.T, names ...string) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	for _, name := range names {
		name, target, isLink := strings.Cut(name, " -> ")
		path := filepath.Join(root, name)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); isLink {
			err = errors.Join(err, os.Symlink(filepath.Join(root, target), path))
		} else {
			err = errors.Join(err, os.WriteFile(path, nil, 0o600))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// machine lays out Debian's 17, a 21 without its library, conda-forge's 19, Homebrew's 18 and a 14.
func machine(t *testing.T) string {
	return tree(t,
		"usr/lib/llvm-17/bin/clang", "usr/lib/llvm-17/lib/clang/17/include/stddef.h", "usr/lib/arch/libclang-17.so.17", "usr/bin/cc",
		"usr/lib/llvm-17/lib/libclang-17.so.1 -> usr/lib/arch/libclang-17.so.17", "usr/bin/clang -> usr/lib/llvm-17/bin/clang",
		"usr/lib/llvm-21/bin/clang", "usr/lib/llvm-21/lib/clang/21/include/stddef.h",
		"usr/lib/llvm-14/bin/clang", "usr/lib/llvm-14/lib/clang/14.0.6/include/stddef.h", "usr/lib/llvm-14/lib/libclang.so.1",
		"conda/bin/clang-19", "conda/lib/clang/19/include/stddef.h", "conda/lib/libclang.so.13",
		"brew/bin/clang", "brew/lib/clang/18/include/stddef.h", "brew/lib/libclang.dylib",
	)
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

func TestHeadersOutsideThePrefix(t *testing.T) {
	// The headers of a newer version are there too, without its compiler.
	headers := []string{"usr/lib/clang/18/include/stddef.h", "usr/lib/clang/21/include/stddef.h"}
	for name, c := range map[string]struct {
		files                     []string
		path, prefix              string
		clang, library, resources string
	}{
		"Fedora's versioned packages": {
			[]string{
				"usr/lib64/llvm18/bin/clang-18", "usr/lib64/llvm18/bin/clang -> usr/lib64/llvm18/bin/clang-18",
				"usr/lib64/llvm18/lib/libclang.so.18.1", "usr/lib64/llvm18/lib/libclang.so", "usr/bin/clang-18 -> usr/lib64/llvm18/bin/clang-18",
			},
			"usr/bin", "usr/lib64/llvm18", "usr/lib64/llvm18/bin/clang-18", "usr/lib64/llvm18/lib/libclang.so.18.1", "usr/lib/clang/18",
		},
		"Fedora's default version": {
			[]string{
				"usr/bin/clang-18", "usr/bin/clang -> usr/bin/clang-18", "usr/lib64/libclang.so.18.1", "usr/lib64/libclang.so",
				"usr/lib/libclang.so.18.1", "usr/lib64/llvm18/bin/clang -> usr/bin/clang",
			},
			"usr/bin", "usr/lib64/llvm18", "usr/bin/clang-18", "usr/lib64/libclang.so.18.1", "",
		},
		"Gentoo": {
			[]string{"usr/lib/llvm/18/bin/clang", "usr/lib/llvm/18/lib64/libclang.so", "usr/lib/llvm/18/lib/libclang.so"},
			"usr/lib/llvm/18/bin", "usr/lib/llvm/18", "usr/lib/llvm/18/bin/clang", "usr/lib/llvm/18/lib64/libclang.so", "usr/lib/clang/18",
		},
		"Nix": {
			[]string{
				"store/wrapper/bin/clang", "store/wrapper/resource-root/include -> store/libs/lib/clang/18/include",
				"store/libs/lib/clang/18/include/stddef.h", "store/libs/lib/libclang.so.18.1", "profile/bin/clang -> store/wrapper/bin/clang",
			},
			"profile/bin", "profile", "store/wrapper/bin/clang", "store/libs/lib/libclang.so.18.1", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			root := tree(t, append(c.files, headers...)...) + "/"
			env, want := Environment{Path: root + c.path}, Install{Clang: root + c.clang, Library: root + c.library, Major: 18}
			if c.resources != "" {
				want.Resources = root + c.resources
			}
			if got, err := env.Newest(); got != want {
				t.Errorf("the newest is %+v (%v)", got, err)
			}
			for _, named := range []string{c.prefix, c.library} {
				if got, err := env.Named(root + named); got != want {
					t.Errorf("%s: got %+v and %v", named, got, err)
				}
			}
		})
	}
}

func TestHeadersOfAnotherVersionDoNotServe(t *testing.T) {
	root := tree(t, "usr/lib64/llvm18/bin/clang", "usr/lib64/llvm18/lib/libclang.so", "usr/lib/clang/19/include/stddef.h")
	if got, err := (Environment{}).Named(root + "/usr/lib64/llvm18"); err == nil {
		t.Errorf("got %+v", got)
	}
}
