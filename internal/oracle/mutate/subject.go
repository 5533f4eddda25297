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
	Name  string // its first file, as it was given
	Flags []string
	Args  []string
	files []*file // those that were named, and so are mutated
	// included holds the headers that were not named. It is filled by scan.
	included []*file
}

// A file is a source or a header.
type file struct {
	name  string // as it was given
	path  string // absolute
	text  string
	reads []*file // of a source: itself and its headers, once it is scanned
}

func readFile(name string) (*file, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(name)
	return &file{name: filepath.Clean(name), path: path, text: string(text)}, err
}

func (f *file) isHeader() bool {
	return slices.Contains([]string{".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"}, filepath.Ext(f.path))
}

// NewSubject reads a program given as FILE... [-- FLAGS [-- ARGUMENTS]].
func NewSubject(words []string) (*Subject, error) {
	names, rest := cutAtDashes(words)
	s := &Subject{}
	s.Flags, s.Args = cutAtDashes(rest)
	for _, name := range names {
		f, err := readFile(name)
		if err != nil {
			return nil, err
		}
		s.files = append(s.files, f)
	}
	if len(s.sources()) == 0 {
		return nil, fmt.Errorf("no source file in %q", words)
	}
	s.Name = names[0]
	return s, nil
}

func (s *Subject) sources() []*file {
	return slices.DeleteFunc(slices.Clone(s.files), (*file).isHeader)
}

func (s *Subject) isCUDA() bool {
	return slices.ContainsFunc(s.files, func(f *file) bool { return filepath.Ext(f.path) == ".cu" })
}

func (s *Subject) isOpenACC() bool { return slices.Contains(s.Flags, "-fopenacc") }

func (s *Subject) allFiles() []*file { return slices.Concat(s.files, s.included) }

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

// A Mutant is a subject with one mutation in one of its files.
type Mutant struct {
	Mutation
	Subject *Subject
	file    *file  // nil for the unchanged program
	Symptom string // what the runtime showed; empty if it runs right, or has not been run
}

func (s *Subject) unchanged() Mutant { return Mutant{Subject: s} }

func (s *Subject) mutants() []Mutant {
	mutations := openMPMutations
	if s.isCUDA() {
		mutations = cudaMutations
	} else if s.isOpenACC() {
		mutations = openACCMutations
	}
	var all []Mutant
	for _, f := range s.files {
		for _, mutation := range mutations(f.text) {
			all = append(all, Mutant{Mutation: mutation, Subject: s, file: f})
		}
	}
	return all
}

func (m Mutant) textOf(f *file) string {
	if f == m.file {
		return m.Apply(f.text)
	}
	return f.text
}

// changes holds if the source must be compiled again for this mutant.
func (m Mutant) changes(source *file) bool { return slices.Contains(source.reads, m.file) }

func (m Mutant) String() string { return fmt.Sprintf("%s:%d: %s", m.file.name, m.Line, m.Mutation) }
