package driver

import (
	"path/filepath"
	"slices"

	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// names gives each file one name, however links lead to it. The user, the database and git may
// each spell a path their own way, and the user's spelling wins.
type names struct {
	spelling map[string]string // of the paths that the user gave, by where they really are
	known    map[string]string
}

func newNames(spelt []string) *names {
	n := &names{spelling: map[string]string{}, known: map[string]string{}}
	for _, path := range slices.Backward(spelt) {
		n.spelling[files.Real(path)] = path
	}
	return n
}

func (n *names) of(path string) string {
	if name, ok := n.known[path]; ok || path == "" {
		return name
	}
	resolved := files.Real(path)
	name := resolved
	for above := range files.Ancestors(resolved) {
		if spelt, ok := n.spelling[above]; ok {
			name = filepath.Join(spelt, resolved[len(above):])
			break
		}
	}
	n.known[path] = name
	return name
}

func (n *names) span(s ir.Span) ir.Span {
	s.File = n.of(s.File)
	return s
}

// finding returns a copy of f, whose parts other runs may share, with each file under its name.
func (n *names) finding(f finding.Finding) finding.Finding {
	if f.Span = n.span(f.Span); f.Inner != nil {
		f.Inner = &finding.Place{Span: n.span(f.Inner.Span), Function: f.Inner.Function, Subject: f.Inner.Subject}
	}
	f.Steps, f.Related, f.Fixes = slices.Clone(f.Steps), slices.Clone(f.Related), slices.Clone(f.Fixes)
	for i := range f.Steps {
		f.Steps[i].Span = n.span(f.Steps[i].Span)
	}
	for i := range f.Related {
		f.Related[i].Span = n.span(f.Related[i].Span)
	}
	for i := range f.Fixes {
		edits := slices.Clone(f.Fixes[i].Edits)
		for j := range edits {
			edits[j].Span = n.span(edits[j].Span)
		}
		f.Fixes[i].Edits = edits
	}
	return f
}
