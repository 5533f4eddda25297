package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"omplint/internal/cache"
	"omplint/internal/compdb"
	"omplint/internal/driver"
	"omplint/internal/files"
)

// A workspace is a git repository with a copy of the project's code and a compilation database for
// that, so that the benchmark can edit and commit, and never writes to the user's files.
type workspace struct {
	dir      string
	project  cache.Checkout // the original
	commands []Command      // one for each file
}

// maxCopiedSize leaves out data files.
const maxCopiedSize = 8 << 20

func newWorkspace(dir string, commands []Command) (*workspace, error) {
	if len(commands) == 0 {
		return nil, errors.New("there is no C or C++ file to measure")
	}
	w := &workspace{dir: dir, project: cache.Checkout(topOf(commands))}
	if err := filepath.WalkDir(string(w.project), w.copyEntry); err != nil {
		return nil, err
	}
	commands = slices.Clone(commands)
	for i, c := range commands {
		c.Directory, c.File, c.Output, c.Arguments = w.moved(c.Directory), w.moved(c.File), w.moved(c.Output), slices.Clone(c.Arguments)
		for k, arg := range c.Arguments {
			c.Arguments[k] = w.moved(arg)
		}
		if commands[i] = c; !slices.ContainsFunc(w.commands, func(other Command) bool { return other.File == c.File }) {
			w.commands = append(w.commands, c)
		}
	}
	database, err := json.Marshal(commands)
	if err != nil {
		return nil, err
	}
	return w, os.WriteFile(filepath.Join(dir, compdb.CommandsName), database, 0o600)
}

// topOf returns the repository of the sources, or else the directory that holds them all.
func topOf(commands []Command) string {
	top := filepath.Dir(commands[0].File)
	for _, c := range commands {
		for _, inside := files.Below(top, c.File); !inside; _, inside = files.Below(top, c.File) {
			top = filepath.Dir(top)
		}
		if _, isAbove := files.Below(c.Directory, top); isAbove {
			top = c.Directory
		}
	}
	return files.RepositoryRoot(top)
}

// moved returns a text with the workspace's paths for the project's.
func (w *workspace) moved(text string) string {
	return cache.Checkout(w.dir).Restore(w.project.Strip(text))
}

// copyEntry copies what a compiler may read, and the build's own files, which say what is linked.
func (w *workspace) copyEntry(path string, entry fs.DirEntry, err error) error {
	switch {
	case err != nil:
		return err
	case entry.IsDir() && (entry.Name() == ".git" || path == w.dir):
		return fs.SkipDir
	case entry.IsDir():
		return os.MkdirAll(w.moved(path), 0o700)
	case entry.Type()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return errors.Join(err, os.Symlink(w.moved(target), w.moved(path)))
	}
	isOfBuild := slices.Contains([]string{".txt", ".ninja", ".rsp"}, filepath.Ext(path))
	isRead := driver.IsCode(path) || slices.Contains([]string{"", ".def", ".icc", ".toml"}, filepath.Ext(path))
	if info, err := entry.Info(); err != nil || !info.Mode().IsRegular() || info.Size() > maxCopiedSize || !isOfBuild && !isRead {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(w.moved(path), []byte(w.moved(string(text))), 0o600)
}

// commit makes the files as they are now the repository's HEAD.
func (w *workspace) commit(ctx context.Context) error {
	for _, args := range [][]string{
		{"init"},
		{"add", "--all"},
		{"-c", "user.name=bench", "-c", "user.email=", "-c", "gc.auto=0", "commit", "--allow-empty", "--message", "An edit"},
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
