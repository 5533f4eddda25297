package mutate

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// A builder makes the executables of one subject's mutants. It keeps the objects of the unchanged
// sources, so a mutant compiles only the sources that read its file.
type builder struct {
	target target
	dir    string
	kept   map[*file]bool
}

// scan asks the compiler which headers each source reads.
func (s *Subject) scan(ctx context.Context, on target) error {
	known := map[string]*file{}
	for _, f := range s.allFiles() {
		known[f.path] = f
	}
	for _, source := range s.sources() {
		names, err := on.Dependencies(ctx, slices.Concat(s.driver(), []string{source.path}, s.Flags)...)
		if err != nil {
			return err
		}
		source.reads = nil
		for _, name := range names {
			f, err := readFile(name)
			if err != nil {
				return err
			}
			if known[f.path] == nil {
				known[f.path], s.included = f, append(s.included, f)
			}
			source.reads = append(source.reads, known[f.path])
		}
	}
	return nil
}

func (s *Subject) driver() []string {
	if slices.ContainsFunc(s.sources(), func(f *file) bool { return filepath.Ext(f.path) != ".c" }) {
		return []string{"--driver-mode=g++"}
	}
	return nil
}

func (b *builder) build(ctx context.Context, m Mutant, executable string) error {
	tree := mirror(filepath.Join(b.dir, "tree"))
	flags, err := tree.writeTexts(m.Subject, func(f *file) string { return b.target.translate(m.textOf(f)) })
	if err != nil {
		return err
	}
	// A program that prints __FILE__ must not differ from its mutants by the folder that it was built in.
	flags = append(flags, "-fmacro-prefix-map="+string(tree)+"=.")
	var objects []string
	for i, source := range m.Subject.sources() {
		name, changed := "unchanged", m.changes(source)
		if changed {
			name = "mutated"
		}
		object := filepath.Join(b.dir, fmt.Sprint(name, i, ".o"))
		if changed || !b.kept[source] {
			args := slices.Concat(m.Subject.driver(), []string{"-c", tree.pathOf(source.path)}, flags)
			if err := b.target.Build(ctx, object, args...); err != nil {
				return err
			}
			b.kept[source] = b.kept[source] || !changed
		}
		objects = append(objects, object)
	}
	return b.target.Build(ctx, executable, slices.Concat(m.Subject.driver(), objects, flags)...)
}
