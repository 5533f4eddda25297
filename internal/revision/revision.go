// Package revision asks git what a work tree looked like before a change. It writes nothing.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"omplint/internal/files"
)

// Change is the difference between an earlier commit and the work tree. Paths are absolute, with
// no symbolic link in them.
type Change struct {
	// Old holds the earlier text of each file that has been edited, deleted or moved; that of a
	// moved file under both its names.
	Old map[string][]byte
	// MovedFrom gives a moved file's earlier name.
	MovedFrom        map[string]string
	Added, Untracked map[string]bool
	Deleted          []string
}

// Repository is a git work tree and the commits with which it is compared.
type Repository struct {
	root string
	// bases is empty before the first commit, and has two commits while a merge is concluded.
	bases []string
}

// Open finds the commit at which the work tree around dir forked from ref.
func Open(ctx context.Context, dir, ref string) (*Repository, error) {
	root, err := (&Repository{root: dir}).line(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("--diff needs a git work tree: %w", err)
	}
	r := &Repository{root: root}
	base, err := r.commit(ctx, ref)
	switch {
	case err != nil && ref == "HEAD":
		return r, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("--diff: git knows no commit %q; in a shallow clone, fetch it first", ref)
	}
	// A shallow clone may lack the fork point, and then the commit itself is the best there is.
	if fork, err := r.line(ctx, "merge-base", base, "HEAD"); err == nil {
		base = fork
	}
	r.bases = []string{base}
	if merged, err := r.commit(ctx, "MERGE_HEAD"); err == nil && ref == "HEAD" {
		r.bases = append(r.bases, merged)
	}
	return r, nil
}

// Holds reports whether a path lies in the work tree.
func (r *Repository) Holds(path string) bool {
	_, ok := files.Below(r.root, files.Real(path))
	return ok
}

// Changes compares the work tree with each earlier commit, for the files that matter.
func (r *Repository) Changes(ctx context.Context, matters func(path string) bool) ([]*Change, error) {
	listing, err := r.git(ctx, nil, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	untracked := map[string]bool{}
	for _, name := range fields(listing) {
		untracked[filepath.Join(r.root, name)] = true
	}
	var changes []*Change
	for _, base := range r.bases {
		change, err := r.since(ctx, base, matters)
		if err != nil {
			return nil, err
		}
		change.Untracked = untracked
		changes = append(changes, change)
	}
	return changes, nil
}

func (r *Repository) since(ctx context.Context, base string, matters func(string) bool) (*Change, error) {
	raw, err := r.git(ctx, nil, "diff-index", "--raw", "-z", "--find-renames", "--ignore-submodules", base, "--")
	if err != nil {
		return nil, err
	}
	change := &Change{Old: map[string][]byte{}, MovedFrom: map[string]string{}, Added: map[string]bool{}}
	var paths, blobs []string
	// Each record is ":OLDMODE NEWMODE OLDBLOB NEWBLOB STATUS", a path and, for a move, a second path.
	for rest := fields(raw); len(rest) >= 2; {
		header, path := strings.Fields(rest[0]), filepath.Join(r.root, rest[1])
		rest = rest[2:]
		status, now := header[len(header)-1][0], path
		if status == 'R' {
			now, rest = filepath.Join(r.root, rest[0]), rest[1:]
		}
		if regularFile := strings.HasPrefix(header[0], ":100"); !regularFile {
			change.Added[path] = status == 'A'
			continue
		}
		if !matters(path) && !matters(now) {
			continue
		}
		switch status {
		case 'R':
			change.MovedFrom[now] = path
		case 'D':
			change.Deleted = append(change.Deleted, path)
		}
		paths, blobs = append(paths, path), append(blobs, header[2])
	}

	texts, err := r.read(ctx, blobs)
	for i, text := range texts {
		change.Old[paths[i]] = text
	}
	for now, before := range change.MovedFrom {
		change.Old[now] = change.Old[before]
	}
	return change, err
}

func (r *Repository) read(ctx context.Context, blobs []string) ([][]byte, error) {
	if len(blobs) == 0 {
		return nil, nil
	}
	output, err := r.git(ctx, strings.NewReader(strings.Join(blobs, "\n")+"\n"), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	var texts [][]byte
	for _, blob := range blobs {
		header, rest, _ := bytes.Cut(output, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("git cannot read the object %s", blob)
		}
		texts, output = append(texts, rest[:size:size]), rest[size+1:]
	}
	return texts, nil
}

func (r *Repository) commit(ctx context.Context, ref string) (string, error) {
	return r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

func (r *Repository) line(ctx context.Context, args ...string) (string, error) {
	output, err := r.git(ctx, nil, args...)
	return strings.TrimSuffix(string(output), "\n"), err
}

func (r *Repository) git(ctx context.Context, input io.Reader, args ...string) ([]byte, error) {
	// A file system monitor is a program that the repository's own settings name.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir, command.Stdin = r.root, input
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		complaint, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = fmt.Errorf("git %s: %s", args[0], strings.TrimPrefix(complaint, "fatal: "))
	}
	return output, err
}

func fields(output []byte) []string {
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}
