package owner

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func lay(t *testing.T, top string, paths ...string) {
	t.Helper()
	for _, path := range paths {
		path = filepath.Join(top, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOwns(t *testing.T) {
	top := filepath.Join(t.TempDir(), ".work", "external")
	lay(t, top, "LICENSE", ".git/HEAD", "lib/libours.a", "src/a.c", "env/conda-meta/history", "fmt/.git", "eigen/COPYING.MPL2",
		"hdf5/lib64/libhdf5.so.310", "solver/lib/libsolver.a", "solver/Makefile", "build/lib/libx.a", "build/CMakeCache.txt", "mesh/lib/mesh.c")
	for header, want := range map[string]bool{
		"a.h": true, "include/a.h": true, "src/detail/a.h": true, "build/include/config.h": true, "solver/include/a.h": true,
		"mesh/include/a.h": true, "src/extensions/a.h": true, "third_party/../include/a.h": true,
		"../a.h": false, "../external2/a.h": false, ".pixi/envs/default/include/a.h": false, "build/_deps/x-src/a.h": false,
		"build/x-prefix/include/a.h": false, "src/ThirdParty/a.h": false, "3rdparty/a.h": false, "third_party/x/a.h": false,
		"external_codes/a.h": false, "extern/a.h": false, "vendor/a.h": false, "subprojects/x/a.h": false,
		"env/include/a.h": false, "fmt/include/a.h": false, "eigen/Eigen/Core": false, "hdf5/include/a.h": false,
	} {
		lay(t, top, header)
		if got := NewProject(top, top+"/src/a.c").Owns(top + "/" + header); got != want {
			t.Errorf("%s: got %v", header, got)
		}
	}
	if p := NewProject(top, top+"/third_party/x/a.c"); !p.Owns(top+"/third_party/x/a.h") || p.Owns(top+"/vendor/a.h") {
		t.Error("a vendored source should own its own headers, and no other vendor's")
	}
	if NewProject("", top+"/src/a.c").Owns(top + "/a.h") {
		t.Error("a project with no top owns a header")
	}
}

func TestOwnsFollowsLinks(t *testing.T) {
	dir := t.TempDir()
	lay(t, dir, "real/src/a.c", "real/inc/a.h", "sdk/b.h", "staged/c.h")
	for link, target := range map[string]string{"alias": "real", "real/sdk": "../sdk", "staged/a.h": "../real/inc/a.h"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, top := range []string{dir + "/real", dir + "/alias"} {
		for header, want := range map[string]bool{
			"real/inc/a.h": true, "alias/inc/a.h": true, "staged/a.h": true, "staged/c.h": false, "real/sdk/b.h": false, "real/sdk/../staged/c.h": false,
		} {
			if got := NewProject(top, top+"/src/a.c").Owns(dir + "/" + header); got != want {
				t.Errorf("%s in %s: got %v", header, top, got)
			}
		}
	}
}

func TestWideProjectsOwnNoInstalledSoftware(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	lay(t, home, "include/fftw3.h", "lib/libfftw3.a", "app/include/a.h")
	for _, c := range []struct {
		top, source, header string
		want                bool
	}{
		{"/", "/app/a.c", "/app/inc/a.h", true},
		{"/", "/app/a.c", "/usr/local/include/a.h", false},
		{"/", "/a.c", "/opt/sdk/a.h", false},
		{"/usr", "/usr/src/app/a.c", "/usr/include/stdio.h", false},
		{"/usr", "/usr/local/src/a.c", "/usr/local/include/a.h", false},
		{"/usr", "/usr/src/app/a.c", "/usr/src/app/include/a.h", true},
		{home, home + "/app/a.c", home + "/include/fftw3.h", false},
		{home, home + "/app/a.c", home + "/app/include/a.h", true},
	} {
		if got := NewProject(c.top, c.source).Owns(c.header); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
