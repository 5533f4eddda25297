package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"omplint/internal/driver"
	"omplint/internal/finding"
	"omplint/internal/nearest"
	"omplint/internal/report"
)

// arguments is a parsed command line.
type arguments struct {
	command  string // empty for a check
	operands []string
	options  driver.Options

	format                   report.Format
	output, since, baseline  string
	failOn                   threshold
	fix, changed, suppressed bool
	quiet, verbose, version  bool
	coverage                 bool
}

// threshold is the lowest level that fails a run.
type threshold finding.Level

const never = threshold(finding.Error + 1)

func (t threshold) String() string {
	if t == never {
		return "never"
	}
	return finding.Level(t).String()
}

func (t *threshold) Set(name string) error {
	for level := threshold(finding.Note); level <= never; level++ {
		if level.String() == name {
			*t = level
			return nil
		}
	}
	return errors.New("choose error, warning, note or never")
}

func (threshold) Type() string { return "LEVEL" }

const cacheSizeVariable = "OMPLINT_CACHE_SIZE"

// byteSize is a number of bytes, written with a unit.
type byteSize int64

func (s byteSize) String() string { return humanize.IBytes(uint64(s)) }

func (s *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	if *s = byteSize(size); err != nil || *s <= 0 {
		return errors.New("write a size above 0, such as 500MB or 4GiB")
	}
	return nil
}

func (byteSize) Type() string { return "SIZE" }

func (a *arguments) flags() *pflag.FlagSet {
	a.format, a.failOn = report.Text, threshold(finding.Warning)
	set := pflag.NewFlagSet("omplint", pflag.ContinueOnError)
	set.SortFlags = false
	set.SetOutput(io.Discard)
	set.StringVarP(&a.options.BuildDir, "build-dir", "p", "", "take flags from the compile_commands.json in `DIR`")
	set.StringVar(&a.options.ConfigFile, "config", "", "read `FILE` in place of the nearest .omplint.toml")
	set.StringVar(&a.options.Toolchain, "toolchain", "", "the compiler that builds the code, as `NAME-MAJOR`: gcc-14, clang-19, nvhpc")
	set.Var(&a.format, "format", "`FORMAT` is text (default), sarif, gitlab, github or html")
	set.StringVarP(&a.output, "output", "o", "", "write the findings to `FILE`")
	set.Var(&a.failOn, "fail-on", "exit with 1 from this `LEVEL` up: error, warning (default), note or never")
	set.BoolVar(&a.fix, "fix", false, "apply the fixes that cannot change a correct run's result")
	set.StringVar(&a.since, "diff", "", "report only what the change since the git revision `REF` brought")
	set.StringVar(&a.baseline, "baseline", "", "report only what the SARIF `FILE` of an earlier run lacks")
	set.BoolVar(&a.changed, "changed", false, "the paths are edited files: check their whole programs")
	set.BoolVar(&a.suppressed, "show-suppressed", false, "also write the findings that comments silence")
	set.BoolVar(&a.coverage, "coverage", false, "list each kernel and transfer as checked or not, and say why not")
	set.IntVarP(&a.options.Jobs, "jobs", "j", 0, "work on `N` files at a time (default: one for each core)")
	set.BoolVar(&a.options.NoCache, "no-cache", false, "neither read nor write the cache")
	set.Var((*byteSize)(&a.options.CacheSize), "cache-size", "keep the cache within `SIZE`, such as 500MB (default: $"+cacheSizeVariable+", or 2GiB)")
	set.BoolVar(&a.options.NoPrune, "no-prune", false, "parse the system headers whole, which is slower")
	set.StringVar(&a.options.LibClang, "libclang", "", "use the libclang, or the LLVM installation, at `PATH`")
	set.BoolVarP(&a.verbose, "verbose", "v", false, "say which flags each file got, and what it was linked with")
	set.BoolVarP(&a.quiet, "quiet", "q", false, "leave out progress, remarks and the summary of a complete run")
	set.BoolVar(&a.version, "version", false, "")
	set.Lookup("version").Hidden = true
	// Editors pass it to every language server.
	set.Bool("stdio", false, "")
	set.Lookup("stdio").Hidden = true
	return set
}

func usage() string {
	return `omplint finds wrong data movement and asynchronous lifetime faults in C and C++ code for GPUs:
OpenMP offloading, OpenACC, CUDA and HIP.

Usage:
  omplint [flags] PATH... [-- COMPILER FLAGS]   check files or directories
  omplint [flags] -p BUILD_DIR [PATH...]        check what a build compiles
  omplint rules                                 list the rules
  omplint explain RULE                          show a rule's documentation
  omplint dump FILE [-- COMPILER FLAGS]         print what the analysis sees of a file
  omplint lsp                                   serve an editor
  omplint version                               show this version, libclang's and the toolkits'

Flags:
` + flagList() + `
Exit status: 0 nothing at or above --fail-on, 1 findings, 2 wrong usage or a file not analysed.
`
}

func flagList() string {
	var list strings.Builder
	new(arguments).flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		operand, meaning := pflag.UnquoteUsage(flag)
		spelling := "    --" + flag.Name
		if flag.Shorthand != "" {
			spelling = "-" + flag.Shorthand + ", --" + flag.Name
		}
		if flag.NoOptDefVal == "" {
			spelling += " " + operand
		}
		fmt.Fprintf(&list, "  %-27s %s\n", spelling, meaning)
	})
	return list.String()
}

func commands() []string { return []string{"dump", "explain", "help", "lsp", "rules", "version"} }

func parseArguments(args []string) (arguments, error) {
	var a arguments
	set := a.flags()
	if err := set.Parse(args); err != nil {
		return a, explainFlagError(err, set)
	}
	a.operands = set.Args()
	if dash := set.ArgsLenAtDash(); dash >= 0 {
		a.operands, a.options.Flags = a.operands[:dash], a.operands[dash:]
	}
	if len(a.operands) > 0 && slices.Contains(commands(), a.operands[0]) {
		a.command, a.operands = a.operands[0], a.operands[1:]
	}
	if a.version {
		a.command = "version"
	}
	for _, name := range []string{"build-dir", "config", "output", "diff", "baseline"} {
		// An unset variable in a script must not turn the flag off.
		if flag := set.Lookup(name); flag.Changed && flag.Value.String() == "" {
			return a, fmt.Errorf("--%s needs a value that is not empty", name)
		}
	}
	if size := os.Getenv(cacheSizeVariable); size != "" && !set.Changed("cache-size") {
		if err := (*byteSize)(&a.options.CacheSize).Set(size); err != nil {
			return a, fmt.Errorf("%s is %q: %w", cacheSizeVariable, size, err)
		}
	}
	if set.Changed("jobs") && a.options.Jobs < 1 {
		return a, errors.New("-j needs a number from 1 up")
	}
	return a, a.checkOperands()
}

func (a *arguments) checkOperands() error {
	switch count := len(a.operands); {
	case a.command == "help":
		return pflag.ErrHelp
	case a.command == "explain" && count != 1:
		return errors.New(`explain takes one rule; "omplint rules" lists them`)
	case a.command == "dump" && count == 0:
		return errors.New("dump takes a source file")
	case a.command == "lsp" && count > 0:
		return fmt.Errorf("lsp takes no argument; for a build directory write -p %s, and to check a directory named lsp write ./lsp", a.operands[0])
	case slices.Contains([]string{"rules", "version"}, a.command) && count > 0:
		return fmt.Errorf("%s takes no argument; to check a directory of that name, write ./%[1]s", a.command)
	case a.command == "" && count == 0 && a.options.BuildDir == "":
		return errors.New(`nothing to check: name files or directories, such as ".", before any "--", or give -p BUILD_DIR`)
	case a.command == "" && count > 0 && !strings.ContainsAny(a.operands[0], "./"):
		if _, err := os.Lstat(a.operands[0]); err != nil {
			return fmt.Errorf("%q is neither a path nor a command (%s)", a.operands[0], strings.Join(commands(), ", "))
		}
	}
	return nil
}

func explainFlagError(err error, set *pflag.FlagSet) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		return fmt.Errorf(`unknown flag -%s; compiler flags go after "--", and --help lists omplint's own`, short)
	}
	var valid []string
	set.VisitAll(func(flag *pflag.Flag) { valid = append(valid, "--"+flag.Name) })
	name := "--" + unknown.GetSpecifiedName()
	return fmt.Errorf("unknown flag %s%s", name, nearest.Hint(name, valid))
}
