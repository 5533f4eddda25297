package mutate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// A Subject is a correct program whose output or exit status shows its results.
type Subject struct {
	Name    string   // its first source, as it was given
	Sources []string // absolute paths
	Flags   []string
	Args    []string
	texts   []string // of the sources
}

// NewSubject reads a program given as SOURCE... [-- FLAGS [-- ARGUMENTS]].
func NewSubject(words []string) (*Subject, error) {
	sources, rest := cutAtDashes(words)
	if len(sources) == 0 {
		return nil, fmt.Errorf("no source file in %q", words)
	}
	s := &Subject{Name: sources[0]}
	s.Flags, s.Args = cutAtDashes(rest)
	for _, source := range sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		path, err := filepath.Abs(source)
		if err != nil {
			return nil, err
		}
		s.Sources, s.texts = append(s.Sources, path), append(s.texts, string(text))
	}
	return s, nil
}

// ReadSubjects reads a file with one program a line, in shell words. Lines that start with # are comments.
func ReadSubjects(path string) ([]*Subject, error) {
	list, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var subjects []*Subject
	for i, line := range strings.Split(string(list), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		words, err := shellquote.Split(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		subject, err := NewSubject(words)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		subjects = append(subjects, subject)
	}
	return subjects, nil
}

func cutAtDashes(words []string) (before, after []string) {
	if i := slices.Index(words, "--"); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}

// write puts texts, in place of the sources, into dir. It returns their paths, and flags with which
// they still find the headers beside the sources.
func (s *Subject) write(dir string, texts []string) (files, flags []string, err error) {
	for i, source := range s.Sources {
		file := filepath.Join(dir, fmt.Sprint(i), filepath.Base(source))
		if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
			return nil, nil, err
		}
		if err := os.WriteFile(file, []byte(texts[i]), 0o600); err != nil {
			return nil, nil, err
		}
		files, flags = append(files, file), append(flags, "-I"+filepath.Dir(source))
	}
	return files, append(flags, s.Flags...), nil
}

// A Mutant is a subject with one mutation in one of its sources.
type Mutant struct {
	Mutation
	Subject *Subject
	source  int
}

func (s *Subject) mutants() []Mutant {
	var all []Mutant
	for i, text := range s.texts {
		for _, mutation := range Mutations(text) {
			all = append(all, Mutant{mutation, s, i})
		}
	}
	return all
}

func (m Mutant) texts() []string {
	texts := slices.Clone(m.Subject.texts)
	texts[m.source] = m.Apply(texts[m.source])
	return texts
}

func (m Mutant) String() string {
	file := filepath.Join(filepath.Dir(m.Subject.Name), filepath.Base(m.Subject.Sources[m.source]))
	return fmt.Sprintf("%s:%d: %s", file, m.Line, m.Mutation)
}
