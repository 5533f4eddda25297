package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A workspace is a compilation database of the program in which one file is a private copy, so that
// the benchmark can edit that file and never writes to the user's.
type workspace struct {
	dir      string
	commands []Command // one for each file
	edited   Command
	original string // the edited file's own text
	edits    int
}

func newWorkspace(dir string, commands []Command, edit string) (*workspace, error) {
	if len(commands) == 0 {
		return nil, errors.New("there is no C or C++ file to measure")
	}
	edit, text, err := fileToEdit(commands, edit)
	if err != nil {
		return nil, err
	}
	w := &workspace{dir: dir, original: text}
	commands = slices.Clone(commands)
	for i, c := range commands {
		if c.File == edit {
			c = c.moved(filepath.Join(dir, filepath.Base(edit)))
			commands[i], w.edited = c, c
		}
		if !slices.ContainsFunc(w.commands, func(other Command) bool { return other.File == c.File }) {
			w.commands = append(w.commands, c)
		}
	}
	database, err := json.Marshal(commands)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "compile_commands.json"), database, 0o600); err != nil {
		return nil, err
	}
	return w, w.save(w.original)
}

// fileToEdit is the wanted file, or else the one that writes the most offload directives.
func fileToEdit(commands []Command, wanted string) (file, text string, err error) {
	most := -1
	for _, c := range commands {
		if wanted != "" && c.File != wanted {
			continue
		}
		data, err := os.ReadFile(c.File)
		if err != nil {
			return "", "", err
		}
		if count := strings.Count(string(data), "omp target"); count > most {
			file, text, most = c.File, string(data), count
		}
	}
	if file == "" {
		return "", "", fmt.Errorf("%s is not among the files to measure", wanted)
	}
	return file, text, nil
}

// nextText is the file with a function that no earlier text had. A changed comment would let a cache off too lightly.
func (w *workspace) nextText() string {
	w.edits++
	return fmt.Sprintf("%s\nint omplint_bench_edit(int x) { return x + %d; }\n", w.original, w.edits)
}

func (w *workspace) save(text string) error { return os.WriteFile(w.edited.File, []byte(text), 0o600) }

// commit makes the workspace a git repository whose HEAD has the edited file as it is now.
func (w *workspace) commit(ctx context.Context) error {
	for _, args := range [][]string{
		{"init"},
		{"add", w.edited.File},
		{"-c", "user.name=bench", "-c", "user.email=", "commit", "--message", "Before the edits"},
	} {
		git := exec.CommandContext(ctx, "git", args...)
		// The user's settings may sign commits, or name another repository.
		git.Dir, git.Env = w.dir, []string{"GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, output)
		}
	}
	return nil
}
