package frontend_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/frontend"
)

// fedoraPrefix lays the LLVM in use out as Fedora does, with a shell script for its clang, in which
// $clang is the real one. The resource directory has a stddef.h that defines FROM_RESOURCES.
func fedoraPrefix(t *testing.T, script string) string {
	t.Helper()
	major, library, _ := strings.Cut(strings.TrimSuffix(sharedFrontend(t).Version(), ")"), " (")
	usr := t.TempDir()
	prefix := filepath.Join(usr, "lib64", "llvm"+major)
	write(t, filepath.Join(usr, "lib/clang", major, "include/stddef.h"), "#define FROM_RESOURCES 1\n")
	clang := write(t, prefix+"/bin/clang", "#!/bin/sh\nclang='"+sharedFrontend(t).Clang()+"'\n"+script+"\n")
	if err := errors.Join(os.Chmod(clang, 0o700), os.Mkdir(prefix+"/lib", 0o700), os.Symlink(library, prefix+"/lib/libclang.so")); err != nil {
		t.Fatal(err)
	}
	return prefix
}

func TestClangReadsItsHeadersFromOutsideItsPrefix(t *testing.T) {
	f := open(t, frontend.Options{LibClang: fedoraPrefix(t, `exec "$clang" "$@"`)})
	path := write(t, t.TempDir()+"/a.c", "#include <stddef.h>\nint x = FROM_RESOURCES;\n")
	if _, err := f.Parse(t.Context(), frontend.Command{File: path}, nil); err != nil {
		t.Error(err)
	}
}
