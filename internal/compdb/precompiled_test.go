package compdb

import (
	"strings"
	"testing"
)

func TestPrecompiledHeaders(t *testing.T) {
	for args, want := range map[string]string{
		"-Iapp.p -include all.h":                              "-Iapp.p -include $ROOT/pch/all.h",
		"-Ilib.p -include all.h":                              "-Ilib.p -include $ROOT/lib/pch/all.h",
		"-Iother.p -include all.h":                            "-Iother.p -include all.h",
		"-include-pch clang.p/all.h.pch":                      "-include $ROOT/pch/all.h",
		"-Xclang -include-pch -Xclang clang.p/all.h.pch":      "-Xclang -include -Xclang $ROOT/pch/all.h",
		"-include app.dir/cmake_pch.h -include-pch other.pch": "-include app.dir/cmake_pch.h -include-pch other.pch",
	} {
		db, root := load(t, map[string]string{"build/" + CommandsName: database(
			"cc "+args+" -c ../a.c",
			"cc -o app.p/all.h.gch -c ../pch/all.h", "cc -o lib.p/all.h.gch -c ../lib/pch/all.h", "cc -o clang.p/all.h.pch -c ../pch/all.h",
			"cc -o app.dir/cmake_pch.h.gch -c app.dir/cmake_pch.h.c",
		)})
		if got := strings.Join(firstCommand(t, db).Args, " "); got != strings.ReplaceAll(want, "$ROOT", root) {
			t.Errorf("%s: got %s", args, got)
		}
	}
}
