package compdb

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/frontend"
	"omplint/internal/files"
)

// Entry is one run of the compiler.
type Entry struct {
	File, Dir string // absolute

	compiler  string
	args      []string // without the source, the output and what only concerns them
	output    string   // absolute, or empty
	inLibrary bool     // set with the database's programs
}

type record struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
	Command   string   `json:"command"`
	Output    string   `json:"output"`
}

// newEntry returns nil for a step that compiles nothing.
func newEntry(r record, databaseDir string) (*Entry, error) {
	if r.File == "" {
		return nil, errors.New(`"file" is missing`)
	}
	argv := r.Arguments
	if len(argv) == 0 {
		var err error
		if argv, err = shellquote.Split(r.Command); err != nil {
			return nil, fmt.Errorf(`cannot split "command": %w`, err)
		}
	}
	dir := files.Abs(databaseDir, r.Directory)
	file := files.Abs(dir, r.File)
	argv, dir = commandFor(file, argv, dir)
	if argv = withoutLaunchers(argv); len(argv) == 0 && r.Command == "" {
		return nil, errors.New(`"arguments" or "command" must name a compiler`)
	} else if len(argv) == 0 || !compiles(argv) {
		return nil, nil
	}

	entry := &Entry{File: file, Dir: dir, compiler: argv[0]}
	output := r.Output
	for rest := argv[1:]; len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case len(rest) > 1 && (arg == "-o" || arg == "--output-file"):
			rest = rest[1:]
			output = rest[0]
		case len(rest) > 1 && slices.Contains([]string{"-MF", "-MT", "-MQ"}, arg):
			rest = rest[1:]
		case arg != "-c" && arg != "--" && files.Abs(dir, arg) != entry.File:
			entry.args = append(entry.args, arg)
		}
	}
	if output != "" {
		entry.output = files.Abs(dir, output)
	}
	return entry, nil
}

// commandFor picks the command that names a file from a chain such as "cd src && cc -c a.c && touch done",
// and returns the directory in which it runs.
func commandFor(file string, argv []string, dir string) (command []string, in string) {
	for {
		end := slices.Index(argv, "&&")
		if end < 0 {
			return argv, dir
		}
		if command, argv = argv[:end], argv[end+1:]; len(command) == 2 && command[0] == "cd" {
			dir = files.Abs(dir, command[1])
		} else if slices.ContainsFunc(command, func(arg string) bool { return files.Abs(dir, arg) == file }) {
			return command, dir
		}
	}
}

// otherTool matches the programs that builds run on sources without compiling them.
var otherTool = regexp.MustCompile(`^(?:clang-(?:scan-deps|tidy|format)|cmake|meson|python|perl|sed|awk|cp|copy|copy_if_different|m4|moc|ar|ranlib)[-\d.]*$`)

// compiles tells a compiler's run from the other steps that a list of all of a build's may have: a
// generator, a scan for modules, or the compiler's run of itself, which bear records.
func compiles(argv []string) bool {
	switch has := func(arg string) bool { return slices.Contains(argv, arg) }; {
	case has("-cc1") || otherTool.MatchString(filepath.Base(argv[0])):
		return false
	case has("-c"):
		return true
	default:
		return !has("-E") || !has("-MD")
	}
}

// withoutNVCCSteps drops nvcc's own runs of the host's compiler, which bear records beside nvcc's.
func withoutNVCCSteps(entries []*Entry) []*Entry {
	isNVCC := func(e *Entry) bool { return filepath.Base(e.compiler) == "nvcc" }
	if !slices.ContainsFunc(entries, isNVCC) {
		return entries
	}
	return slices.DeleteFunc(entries, func(e *Entry) bool {
		return !isNVCC(e) && slices.Contains(e.args, "-D__NVCC__") &&
			slices.ContainsFunc(e.args, func(arg string) bool { return strings.HasPrefix(arg, "-D__CUDACC_VER_BUILD__=") })
	})
}

// withoutLaunchers drops the programs that only start the compiler, with their options.
func withoutLaunchers(argv []string) []string {
	for len(argv) > 0 {
		switch name := filepath.Base(argv[0]); {
		case name == "cmake" && len(argv) > 2 && argv[1] == "-E":
			argv = argv[2:]
		case name == "kokkos_launch_compiler" && len(argv) > 3:
			argv = kokkosCommand(argv[1], argv[2], argv[3:])
		case isLauncher(name) && len(argv) > 1 && !isCompilerFlag(argv[1]):
			argv = argv[1:]
		case strings.Contains(argv[0], "=") && !filepath.IsAbs(argv[0]), strings.HasPrefix(argv[0], "--"):
			argv = argv[1:]
		default:
			return argv
		}
	}
	return nil
}

// kokkosCommand returns what Kokkos's launcher runs: its own compiler in place of the build's, for
// the targets that depend on Kokkos.
func kokkosCommand(own, replaced string, command []string) []string {
	if command[0] == replaced && slices.Contains(command, "-DKOKKOS_DEPENDENCE") {
		return append([]string{own}, command[1:]...)
	}
	return command
}

func isLauncher(name string) bool {
	return slices.Contains([]string{
		"ccache", "sccache", "distcc", "icecc", "buildcache", "env", "time", "nice", "scorep", "libtool", "sh", "bash",
	}, name)
}

// isCompilerFlag tells "distcc -c a.c", where distcc stands for cc, from "distcc gcc -c a.c".
func isCompilerFlag(arg string) bool {
	return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--")
}

// Command says how to parse file with the flags of an entry, which may be another file's. Its
// flags include those that the entry's compiler adds by itself, as far as they can be read.
func (db *Database) Command(entry *Entry, file string) (frontend.Command, error) {
	args, err := ExpandResponseFiles(entry.args, entry.Dir)
	if err != nil {
		return frontend.Command{}, err
	}
	compiler := db.compilers.of(entry)
	return frontend.Command{
		File:      file,
		Dir:       entry.Dir,
		Compiler:  entry.compiler,
		Args:      append(db.withHeadersForPrecompiled(db.Move.applyToAll(args), entry.Dir), compiler.flags...),
		Toolchain: compiler.toolchain,
	}, nil
}
