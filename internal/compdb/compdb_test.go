package compdb

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/files/filestest"
)

func load(t *testing.T, tree map[string]string) (*Database, string) {
	t.Helper()
	root := filestest.Tree(t, tree)
	db, err := Load(filepath.Join(root, "build", CommandsName))
	if err != nil {
		t.Fatal(err)
	}
	return db, root
}

// database has one entry for each command, whose last word is the file.
func database(commands ...string) string {
	var records []record
	for _, command := range commands {
		records = append(records, record{Directory: "$ROOT/build", Command: command, File: command[strings.LastIndex(command, " ")+1:]})
	}
	text, _ := json.Marshal(records)
	return string(text)
}

func firstCommand(t *testing.T, db *Database) frontend.Command {
	t.Helper()
	command, err := db.Command(db.Entries[0], db.Entries[0].File)
	if err != nil {
		t.Fatal(err)
	}
	return command
}

func TestCommandLines(t *testing.T) {
	t.Setenv("PATH", "") // or this machine's wrappers would add their flags
	for line, want := range map[string][]string{
		`g++ -DA=1 -o a.o -c ../a.cpp`:                                             {"g++", "-DA=1"},
		`cc -DS=\"x\" '-DT="a b"' -I"my dir" -MF a.d ../a.c`:                       {"cc", `-DS="x"`, `-DT="a b"`, "-Imy dir"},
		`cc -DH=$HOME -DW=$(id) ../a.c`:                                            {"cc", "-DH=$HOME", "-DW=$(id)"},
		`/usr/bin/ccache distcc mpicxx -O2 ../a.cpp`:                               {"mpicxx", "-O2"},
		`distcc -DA ../a.c`:                                                        {"distcc", "-DA"},
		`CCACHE_DIR=/c sccache nvc++ -mp=gpu ../a.cpp`:                             {"nvc++", "-mp=gpu"},
		`/bin/cmake -E env A=/b ccache icpx -fiopenmp ../a.cpp`:                    {"icpx", "-fiopenmp"},
		`scorep --user CC -fopenmp ../a.cpp`:                                       {"CC", "-fopenmp"},
		`/bin/sh ../libtool --tag=CC --mode=compile gcc -DA ../a.c`:                {"gcc", "-DA"},
		`kokkos_launch_compiler nvcc_wrapper g++ g++ -DA ../a.cpp`:                 {"g++", "-DA"},
		`kokkos_launch_compiler nvcc_wrapper g++ g++ -DKOKKOS_DEPENDENCE ../a.cpp`: {"nvcc_wrapper", "-DKOKKOS_DEPENDENCE"},
		`ccache nvcc --options-file inner.rsp --output-file a.o ../a.cu`:           {"nvcc", "-DB"},
		`nvcc -optf=inner.rsp,outer.rsp -DZ ../a.cu`:                               {"nvcc", "-DB", "-DA", "-Iwith space", "-DB", "-DC", "-DZ"},
		`cc @outer.rsp @a.o.modmap -DZ ../a.c`:                                     {"cc", "-DA", "-Iwith space", "-DB", "-DC", "-DZ"},
	} {
		db, _ := load(t, map[string]string{
			"build/" + CommandsName: database(line),
			"build/outer.rsp":       "\ufeff-DA \"-Iwith space\"\r\n@inner.rsp\r\n-DC\r\n",
			"build/inner.rsp":       "-DB",
		})
		command := firstCommand(t, db)
		if got := append([]string{command.Compiler}, command.Args...); !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestArgumentsWinAndPathsAreRelative(t *testing.T) {
	db, root := load(t, map[string]string{"build/" + CommandsName: `[
		{"directory": "sub", "file": "../../a.c", "command": "cc -DNO a.c", "arguments": ["clang", "-DY=a b", "../../a.c"]},
		{"directory": "sub", "file": "../../a.c", "arguments": ["clang", "-cc1", "../../a.c"]}]`})
	command := firstCommand(t, db)
	if len(db.Lookup(root+"/a.c")) != 1 || command.Dir != root+"/build/sub" || !slices.Equal(command.Args, []string{"-DY=a b"}) {
		t.Errorf("got %d entries and %+v", len(db.Entries), command)
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"[\n{\"file\": \"a.c\",\n":                  ":3: unexpected end of JSON input",
		"{}":                                        ":1: a compilation database is an array of objects",
		"[\n{\"arguments\": \"cc a.c\"}]":           `:2: "arguments" must not be a JSON string`,
		`[{"command": "cc a.c"}]`:                   `entry 1: "file" is missing`,
		`[{"file": "a.c"}]`:                         `entry 1: "arguments" or "command" must name a compiler`,
		`[{"file": "a.c", "command": "cc 'a.c"}]`:   `entry 1: cannot split "command"`,
		"\xff\xfe[\x00]\x00":                        "UTF-16",
		database("cc @gone.rsp a.c"):                "response file gone.rsp: no such file",
		database("cc @loop.rsp a.c"):                "@loop.rsp may name itself",
		database("cc @/dev/zero a.c"):               "not a regular file",
		database("cc -DA a.c") + database("cc a.c"): "after top-level value",
	} {
		root := filestest.Tree(t, map[string]string{CommandsName: text, "build/loop.rsp": "@loop.rsp @loop.rsp"})
		db, err := Load(filepath.Join(root, CommandsName))
		if err == nil {
			_, err = db.Command(db.Entries[0], "a.c")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func compilerFile(compiler, id, version, wrapper, includes string) string {
	return fmt.Sprintf(`set(CMAKE_CXX_COMPILER %q)
set(CMAKE_CXX_COMPILER_ID %q)
set(CMAKE_CXX_COMPILER_VERSION %q)
set(CMAKE_CXX_COMPILER_WRAPPER %q)
set(CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES %q)
`, compiler, id, version, wrapper, includes)
}

func TestToolchainFromCMake(t *testing.T) {
	for _, c := range []struct{ compiler, id, version, wrapper, want string }{
		{"/bin/mpicxx", "GNU", "12.2.0", "", "gcc-12"},
		{"/bin/c++", "Clang", "19.1.7", "", "clang-19"},
		{"/rocm/amdclang++", "Clang", "18.0.0", "", "amdclang-18"},
		{"/cray/CC", "Clang", "17.0.1", "CrayPrgEnv", "cray-17"},
		{"/cray/CC", "GNU", "13.2.1", "CrayPrgEnv", "gcc-13"},
		{"/bin/mpiicpx", "IntelLLVM", "2025.0.4", "", "icx-2025"},
		{"/bin/nvc++", "NVHPC", "24.9.0", "", "nvhpc-24"},
		{"/bin/c++", "AppleClang", "16.0.0", "", ""},
	} {
		db, _ := load(t, map[string]string{
			"build/" + CommandsName:                          database(c.compiler + " ../a.cpp"),
			"build/CMakeCache.txt":                           "",
			"build/CMakeFiles/3.25.1/CMakeCXXCompiler.cmake": compilerFile(c.compiler, c.id, c.version, c.wrapper, ""),
		})
		if got := firstCommand(t, db).Toolchain; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestWrapperIncludesFromCMake(t *testing.T) {
	db, root := load(t, map[string]string{
		"build/" + CommandsName: database("/bin/mpicxx ../a.cpp"),
		"build/CMakeCache.txt":  "",
		"build/CMakeFiles/3.25.1/CMakeCXXCompiler.cmake": compilerFile("/bin/mpicxx", "GNU", "13.1.0", "",
			"$ROOT/mpi/include;$ROOT/gone;$ROOT/gcc/include/c++/13;$ROOT/gcc/lib/gcc/x86_64-linux-gnu/13/include;$ROOT/libc"),
		"mpi/include/mpi.h":                                "",
		"gcc/include/c++/13/vector":                        "",
		"gcc/lib/gcc/x86_64-linux-gnu/13/include/stddef.h": "",
		"libc/stdlib.h":                                    "",
	})
	want := []string{"-isystem", root + "/mpi/include", "--gcc-toolchain=" + root + "/gcc"}
	if got := firstCommand(t, db).Args; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPrograms(t *testing.T) {
	commands := database(
		"cc -o CMakeFiles/one.dir/one.c.o -c ../one.c", "cc -o CMakeFiles/two.dir/two.c.o -c ../two.c",
		"cc -o CMakeFiles/core.dir/core.c.o -c ../core.c", "cc -o CMakeFiles/idle.dir/idle.c.o -c ../idle.c")
	for generator, c := range map[string]struct {
		tree map[string]string
		want string
	}{
		"none": {map[string]string{}, "[[core.c idle.c one.c two.c]]"},
		"make": {map[string]string{
			"build/CMakeFiles/one.dir/link.txt":    "cc @CMakeFiles/one.dir/objects.rsp -o one libcore.a -lm\n",
			"build/CMakeFiles/one.dir/objects.rsp": "CMakeFiles/one.dir/one.c.o",
			"build/CMakeFiles/two.dir/link.txt":    "cc CMakeFiles/two.dir/two.c.o -o two\n",
			"build/CMakeFiles/core.dir/link.txt":   "/usr/bin/ar qc libcore.a CMakeFiles/core.dir/core.c.o\n/usr/bin/ranlib libcore.a\n",
		}, "[[one.c core.c] [two.c] [idle.c]]"},
		"ninja": {map[string]string{"build/build.ninja": `
build one: C_EXECUTABLE_LINKER__one_ CMakeFiles/one.dir/one.c.o | lib$ core.a || lib$ core.a
build two: C_EXECUTABLE_LINKER__two_ CMakeFiles/two.dir/two.c.o || lib$ core.a
build lib$ core.a: C_STATIC_LIBRARY_LINKER__core_ CMakeFiles/core.dir/core.c.o
`}, "[[one.c core.c] [two.c] [idle.c]]"},
	} {
		c.tree["build/"+CommandsName] = commands
		db, _ := load(t, c.tree)
		for _, entry := range db.Entries {
			if want := generator != "none" && filepath.Base(entry.File) == "core.c"; db.IsInLibrary(entry) != want {
				t.Errorf("%s: %s is in a library: got %v", generator, entry.File, !want)
			}
		}
		if got := programNames(db); got != c.want {
			t.Errorf("%s: got %s, want %s", generator, got, c.want)
		}
	}
}

func TestNearest(t *testing.T) {
	db, root := load(t, map[string]string{"build/" + CommandsName: database("cc ../src/a/deep/x.c", "cc ../src/a/y.c", "cc ../z.c")})
	for file, want := range map[string]string{"src/a/deep/new.c": "x.c", "src/a/new.c": "y.c", "src/b/new.c": "y.c", "test/new.c": "z.c"} {
		if got := db.Nearest(filepath.Join(root, file), func(*Entry) bool { return true }); filepath.Base(got.File) != want {
			t.Errorf("%s borrows from %s, want %s", file, got.File, want)
		}
	}
}

func TestAnchor(t *testing.T) {
	root := filestest.Tree(t, map[string]string{"here.h": ""})
	got := Anchor(strings.Fields("-Ia -I b -isystem /c -DX=d -include here.h -include vector --sysroot=e -I"), root)
	want := strings.Fields("-I$/a -I $/b -isystem /c -DX=d -include $/here.h -include vector --sysroot=$/e -I")
	for i := range want {
		want[i] = strings.ReplaceAll(want[i], "$", root)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func FuzzDatabase(f *testing.F) {
	f.Add(database("ccache cc -DA='b c' -I x -o CMakeFiles/a.dir/a.o -c a.c"))
	f.Add(`[{"directory": ".", "file": "a.c", "arguments": ["cmake", "-E", "env", "A=b", "cc", "-include"], "output": "a.o"}]`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		db, err := parse(filepath.Join(dir, CommandsName), []byte(text))
		if err != nil {
			return
		}
		linked := slices.Concat(db.Programs()...)
		for _, entry := range db.Entries {
			if !filepath.IsAbs(entry.File) || !slices.Contains(db.Lookup(entry.File), entry) || !slices.Contains(linked, entry) {
				t.Errorf("%+v is lost", entry)
			}
			if anchored := Anchor(entry.args, entry.Dir); len(anchored) != len(entry.args) {
				t.Errorf("%q became %q", entry.args, anchored)
			}
		}
	})
}
