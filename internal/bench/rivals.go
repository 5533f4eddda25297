package bench

import (
	"context"
	"os/exec"
	"slices"
	"strings"
)

// A Rival is another analyzer's cost on the same files, with its default checks.
type Rival struct {
	Name string
	Cost
}

// Rivals runs, once, those of clang-tidy and cppcheck that are installed.
func Rivals(ctx context.Context, options Options, commands []Command) ([]Rival, error) {
	tools := []struct {
		program   string
		arguments func(Command) []string
	}{
		{strings.Replace(options.Clang, "clang", "clang-tidy", 1), func(c Command) []string {
			// Since version 22 no check is on by default; these were until then.
			return append([]string{"--config={Checks: 'clang-diagnostic-*,clang-analyzer-*'}", c.File, "--"}, c.parseFlags()...)
		}},
		{"cppcheck", func(c Command) []string { return append(cppcheckFlags(c.parseFlags()), "--quiet", c.File) }},
	}
	var rivals []Rival
	err := withBenchmark(options, commands, func(b *benchmark) error {
		for _, tool := range tools {
			if _, err := exec.LookPath(tool.program); err != nil {
				continue
			}
			cost, err := eachFile(ctx, b.Jobs, b.commands, tool.program, tool.arguments)
			if err != nil {
				return err
			}
			rivals = append(rivals, Rival{tool.program, cost})
		}
		return nil
	})
	return rivals, err
}

// cppcheckFlags keeps the defines and the project's include paths. It reads no system headers, as its manual advises.
func cppcheckFlags(flags []string) []string {
	kept := []string{"-D_OPENMP"}
	for i, flag := range flags {
		switch {
		case slices.Contains([]string{"-I", "-iquote"}, flag):
			kept = append(kept, "-I"+flags[i+1])
		case flag == "-D":
			kept = append(kept, flag+flags[i+1])
		case strings.HasPrefix(flag, "-I"), strings.HasPrefix(flag, "-D"):
			kept = append(kept, flag)
		}
	}
	return kept
}
