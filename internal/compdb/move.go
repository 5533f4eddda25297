package compdb

import (
	"path/filepath"
	"slices"
	"strings"

	"omplint/internal/files"
)

// A Move says that a project was copied or moved with its build tree, so that the paths which the
// build wrote down start with From where they should start with To. It is zero if it was not.
type Move struct{ From, To string }

// maxSampled is how many entries are tried on a supposed move.
const maxSampled = 32

// findMove looks around a database for a tree that has most of its files and none of its paths.
func findMove(database string, entries []*Entry) Move {
	var sample []*Entry
	for i := 0; i < len(entries); i += 1 + len(entries)/maxSampled {
		sample = append(sample, entries[i])
	}
	for to := range files.Ancestors(filepath.Dir(database)) {
		if len(sample) == 0 || slices.ContainsFunc(sample, func(e *Entry) bool { return holds(to, e.File) || holds(to, e.Dir) }) {
			break
		}
		for from := range files.Ancestors(filepath.Dir(sample[0].File)) {
			if move := (Move{from, to}); move.fits(sample) {
				return move
			}
		}
	}
	return Move{}
}

func holds(dir, path string) bool {
	_, ok := files.Below(files.Real(dir), files.Real(path))
	return ok
}

func (m Move) fits(sample []*Entry) bool {
	found := 0
	for _, e := range sample {
		if moved := m.apply(e.File); moved != e.File && files.Exists(moved) {
			found++
		}
	}
	return 2*found > len(sample)
}

// apply mends a path, or a flag that ends in one.
func (m Move) apply(arg string) string {
	if m.From == "" {
		return arg
	}
	before, after, found := strings.Cut(arg, m.From)
	if !found || strings.Contains(before, "/") || after != "" && after[0] != '/' {
		return arg
	}
	return before + m.To + after
}

func (m Move) applyToAll(args []string) []string {
	moved := make([]string, len(args))
	for i, arg := range args {
		moved[i] = m.apply(arg)
	}
	return moved
}
