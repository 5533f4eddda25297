package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/internal/compdb"
	"omplint/internal/files"
)

// A Command is one entry of a compilation database.
type Command struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"` // absolute
	Arguments []string `json:"arguments"`
	Output    string   `json:"output,omitempty"`
}

// NewCommand compiles a file, relative to dir, with the given flags.
func NewCommand(dir, file string, flags []string) Command {
	file = files.Abs(dir, file)
	return Command{Directory: dir, File: file, Arguments: slices.Concat([]string{"clang", "-fopenmp"}, flags, []string{"-c", file})}
}

// ReadCommands reads the compile_commands.json of a build directory.
func ReadCommands(buildDir string) ([]Command, error) {
	path, err := compdb.Named(buildDir)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var records []struct {
		Command
		Line string `json:"command"`
	}
	if err := json.Unmarshal(data, &records); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var commands []Command
	for _, r := range records {
		if len(r.Arguments) == 0 {
			if r.Arguments, err = shellquote.Split(r.Line); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", path, r.File, err)
			}
		}
		r.File = files.Abs(r.Directory, r.File)
		if slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".C"}, filepath.Ext(r.File)) {
			commands = append(commands, r.Command)
		}
	}
	return commands, nil
}

// parseFlags keeps the flags that decide what is parsed. With an offload target Clang would parse
// each file twice, which would flatter omplint.
func (c Command) parseFlags() []string {
	flags := []string{"-fopenmp", "-w"}
	withValue := []string{"-I", "-D", "-U", "-x", "-isystem", "-iquote", "-include"}
	joined := append([]string{"-std=", "-O", "-march=", "-fopenmp-version=", "--gcc-toolchain="}, withValue...)
	for i := 0; i < len(c.Arguments); i++ {
		arg := c.Arguments[i]
		if slices.Contains(withValue, arg) && i+1 < len(c.Arguments) {
			i++
			flags = append(flags, arg, c.Arguments[i])
		} else if slices.ContainsFunc(joined, func(prefix string) bool { return strings.HasPrefix(arg, prefix) }) {
			flags = append(flags, arg)
		}
	}
	return flags
}
