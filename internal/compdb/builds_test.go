package compdb

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/internal/files/filestest"
)

func programNames(db *Database) string {
	var programs [][]string
	for _, program := range db.Programs() {
		var names []string
		for _, entry := range program {
			names = append(names, filepath.Base(entry.File))
		}
		programs = append(programs, names)
	}
	return fmt.Sprint(programs)
}

func TestLibrariesAreLinkedHoweverTheyAreNamed(t *testing.T) {
	const linked, apart = "[[main.c core.c]]", "[[main.c] [core.c]]"
	for words, want := range map[string]string{
		"lib/libcore.so.1.2": linked,
		"lib/libcore.so":     linked,
		"-Llib -lcore":       linked,
		"-l core":            linked,
		"-l:libcore.so":      linked,
		"-Wl,--no-as-needed,lib/libcore.so.1,-lm": linked,
		"-lcorelib /usr/lib/libcore.so":           apart,
	} {
		for generator, tree := range map[string]map[string]string{
			"make": {
				"build/CMakeCache.txt":                     "",
				"build/CMakeFiles/TargetDirectories.txt":   "$ROOT/build/lib/CMakeFiles/shared.dir\n",
				"build/CMakeFiles/app.dir/link.txt":        "cc CMakeFiles/app.dir/main.c.o -o app " + words,
				"build/lib/CMakeFiles/shared.dir/link.txt": "cc -shared -Wl,-soname,libcore.so.1 -o libcore.so.1.2 ../CMakeFiles/objects.dir/core.c.o",
			},
			"ninja": {"build/build.ninja": "build app: C_EXECUTABLE_LINKER__app_ CMakeFiles/app.dir/main.c.o\n  FLAGS = -O2\n  LINK_LIBRARIES = " + words +
				"\n\nbuild lib/libcore.so.1.2: C_SHARED_LIBRARY_LINKER__shared_ CMakeFiles/objects.dir/core.c.o\n"},
		} {
			tree["build/"+CommandsName] = database("cc -o CMakeFiles/app.dir/main.c.o -c ../main.c", "cc -o CMakeFiles/objects.dir/core.c.o -c ../core.c")
			db, _ := load(t, tree)
			if got := programNames(db); got != want {
				t.Errorf("%s, %s: got %s, want %s", generator, words, got, want)
			}
		}
	}
}

func TestStepsThatCompileNothingAreLeftOut(t *testing.T) {
	db, root := load(t, map[string]string{"build/" + CommandsName: `[
		{"directory": ".", "file": "app", "command": "", "output": "all"},
		{"directory": ".", "file": "", "command": "", "output": "clean"},
		{"directory": ".", "file": "../a.c", "command": "cd .. && /usr/bin/cmake -E copy a.c b.c"},
		{"directory": ".", "file": "../a.c", "command": "/usr/bin/python3.11 generate.py ../a.c"},
		{"directory": ".", "file": "../a.c", "command": "clang-scan-deps-22 -format=p1689 -- clang -c ../a.c > a.tmp && mv a.tmp a.ddi"},
		{"directory": ".", "file": "../a.c", "command": "gcc -E -x c++ ../a.c -MT a.ddi -MD -o a.ddi.i"},
		{"directory": ".", "file": "../a.c", "command": ": && cd .. && cc -DA -c a.c && touch done"}]`})
	command := firstCommand(t, db)
	if len(db.Entries) != 1 || command.Dir != root || !slices.Equal(command.Args, []string{"-DA"}) {
		t.Errorf("got %d entries and %+v", len(db.Entries), command)
	}
}

func TestWrappersAreRead(t *testing.T) {
	root := filestest.Tree(t, map[string]string{
		"hdf5/bin/h5pcc": "#!/bin/sh\nprefix=\"$ROOT/hdf5\"\nincludedir=\"${prefix}/include/parallel\"\n" +
			"H5BLD_CPPFLAGS=\" -DX -I$ROOT/zlib\"\nCCBASE=\"mpicc\"\nname=\"`basename $0`\"\n",
		"hdf5/include/parallel/hdf5.h": "", "zlib/zlib.h": "",
		"ompi/bin/opal_wrapper":                     "\x7fELF",
		"ompi/share/openmpi/mpicc-wrapper-data.txt": "preprocessor_flags=-I${includedir}/openmpi \nincludedir=${includedir}\n",
		"ompi/include/openmpi/mpi.h":                "",
		"other/bin/wrap":                            "#!/bin/sh\nexec cc \"$@\"\n", "other/include/other.h": "",
		"other/bin/plain": "\x7fELF",
	})
	for _, program := range []string{"hdf5/bin/h5pcc", "ompi/bin/opal_wrapper", "other/bin/wrap", "other/bin/plain"} {
		if err := os.Chmod(filepath.Join(root, program), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("opal_wrapper", filepath.Join(root, "ompi/bin/mpicc")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", root+"/hdf5/bin:"+root+"/ompi/bin")
	for compiler, want := range map[string]string{
		"h5pcc":           "/hdf5/include/parallel /zlib /ompi/include /ompi/include/openmpi",
		"other/bin/wrap":  "/other/include",
		"other/bin/plain": "",
		"absent":          "",
	} {
		if got := strings.ReplaceAll(strings.Join(wrapperIncludes(compiler, root), " "), root, ""); got != want {
			t.Errorf("%s: got %q, want %q", compiler, got, want)
		}
	}
}

func TestCopiedTreeIsReadInItsNewPlace(t *testing.T) {
	commands := `[{"directory": "$ROOT/first/build", "file": "$ROOT/first/src/a.c", "command": "cc -I$ROOT/first/inc -I$ROOT/first2 -c $ROOT/first/src/a.c"}]`
	root := filestest.Tree(t, map[string]string{
		"first/src/a.c": "", "first/build/" + CommandsName: commands,
		"copy/src/a.c": "", "copy/build/" + CommandsName: commands,
		"first/inner/src/a.c": "", "first/inner/" + CommandsName: commands,
		"elsewhere/" + CommandsName: commands,
	})
	for dir, top := range map[string]string{"first/build": "first", "copy/build": "copy", "first/inner": "first/inner", "elsewhere": "first"} {
		db, err := Load(filepath.Join(root, dir, CommandsName))
		if err != nil {
			t.Fatal(err)
		}
		command, moved := firstCommand(t, db), filepath.Join(root, top)
		if command.File != moved+"/src/a.c" || !slices.Equal(command.Args, []string{"-I" + moved + "/inc", "-I" + root + "/first2"}) ||
			(db.Move == Move{}) != (top == "first") {
			t.Errorf("%s: got %+v and %+v", dir, db.Move, command)
		}
	}
}

func TestDeviceLinkingKeepsProgramsApart(t *testing.T) {
	for generator, tree := range map[string]map[string]string{
		"make": {
			"build/CMakeFiles/a.dir/link.txt":     "c++ CMakeFiles/a.dir/a.cpp.o CMakeFiles/a.dir/cmake_device_link.o -o a libk.a -lcudadevrt",
			"build/CMakeFiles/b.dir/link.txt":     "g++ @CMakeFiles/b.dir/objects1 CMakeFiles/b.dir/cmake_device_link.o -o b @CMakeFiles/b.dir/linkLibs.rsp",
			"build/CMakeFiles/b.dir/objects1":     "CMakeFiles/b.dir/b.cu.o",
			"build/CMakeFiles/b.dir/linkLibs.rsp": " libk.a -lcudadevrt",
			"build/CMakeFiles/k.dir/link.txt":     "ar qc libk.a CMakeFiles/k.dir/k.cu.o\nar q libk.a CMakeFiles/k.dir/cmake_device_link.o\nranlib libk.a",
		},
		"ninja": {"build/build.ninja": `build libk.a: CUDA_STATIC_LIBRARY_LINKER__k_ CMakeFiles/k.dir/k.cu.o
build CMakeFiles/a.dir/cmake_device_link.o: CXX_EXECUTABLE_DEVICE_LINKER__a_ CMakeFiles/a.dir/a.cpp.o | libk.a || libk.a
build a: CXX_EXECUTABLE_LINKER__a_ CMakeFiles/a.dir/a.cpp.o CMakeFiles/a.dir/cmake_device_link.o | libk.a || libk.a
build CMakeFiles/b.dir/cmake_device_link.o: CUDA_EXECUTABLE_DEVICE_LINKER__b_ CMakeFiles/b.dir/b.cu.o | libk.a || libk.a
build b: CUDA_EXECUTABLE_LINKER__b_ CMakeFiles/b.dir/b.cu.o CMakeFiles/b.dir/cmake_device_link.o | libk.a || libk.a
`},
	} {
		tree["build/"+CommandsName] = database("c++ -o CMakeFiles/a.dir/a.cpp.o -c ../a.cpp",
			"nvcc -x cu -rdc=true -o CMakeFiles/b.dir/b.cu.o -c ../b.cu", "nvcc -x cu -rdc=true -o CMakeFiles/k.dir/k.cu.o -c ../k.cu")
		if db, _ := load(t, tree); programNames(db) != "[[a.cpp k.cu] [b.cu k.cu]]" {
			t.Errorf("%s: got %s", generator, programNames(db))
		}
	}
}

func TestStepsOfNVCCAreLeftOut(t *testing.T) {
	const step = "gcc -c -x c++ -D__NVCC__ -D__CUDACC_VER_BUILD__=51 ../a.cpp"
	for want, lines := range map[string][]string{"nvcc": {"nvcc -c ../a.cpp", step}, "gcc": {step}} {
		if db, _ := load(t, map[string]string{"build/" + CommandsName: database(lines...)}); len(db.Entries) != 1 || db.Entries[0].compiler != want {
			t.Errorf("got %d entries, want only that of %s", len(db.Entries), want)
		}
	}
}

func TestPathsOfNVCC(t *testing.T) {
	flags := strings.Fields("-Ia,b --include-path c,/d -isystem=e --pre-include=p.h --cuda-path=kit --cuda-path= -DA,B")
	const want = "-I/w/a -I/w/b --include-path /w/c --include-path /d -isystem=/w/e --pre-include=p.h --cuda-path=/w/kit --cuda-path= -DA,B"
	if got := strings.Join(Anchor(flags, "/w"), " "); got != want {
		t.Errorf("got %s", got)
	}
	if got := fmt.Sprint(IncludeDirs(flags, "/w"), SystemDirs(flags, "/w"), ForcedIncludes(flags, "/w")); got != "[/w/a /w/b /w/c /d] [/w/e] [p.h]" {
		t.Errorf("got %s", got)
	}
}
