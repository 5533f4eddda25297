package mutate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A mirror is a folder with copies of a program's files, each under its absolute path, so that they
// include each other as the originals do. Only copies are ever mutated.
type mirror string

func (t mirror) pathOf(absolute string) string { return filepath.Join(string(t), absolute) }

// write copies the mutant's files, and returns the compiler flags for the copies.
func (t mirror) write(m Mutant) ([]string, error) { return t.writeTexts(m.Subject, m.textOf) }

func (t mirror) writeTexts(s *Subject, textOf func(*file) string) ([]string, error) {
	for _, f := range s.allFiles() {
		if err := writeFile(t.pathOf(f.path), textOf(f)); err != nil {
			return nil, err
		}
	}
	return t.flags(s)
}

// flags points each include path at its copy. The original folders come last, for a header that only
// the device's pass or omplint includes.
func (t mirror) flags(s *Subject) ([]string, error) {
	var flags, originals []string
	for i := 0; i < len(s.Flags); i++ {
		var operand string
		option := s.Flags[i]
		if slices.Contains([]string{"-I", "-iquote", "-include"}, option) && i+1 < len(s.Flags) {
			i++
			operand = s.Flags[i]
		} else if folder, joined := strings.CutPrefix(option, "-I"); joined {
			option, operand = "-I", folder
		} else {
			flags = append(flags, option)
			continue
		}
		path, err := filepath.Abs(operand)
		if err != nil {
			return nil, err
		}
		flags = append(flags, option, t.pathOf(path))
		if option != "-include" {
			originals = append(originals, "-I"+path)
		}
	}
	for _, source := range s.sources() {
		originals = append(originals, "-I"+filepath.Dir(source.path))
	}
	return append(flags, slices.Compact(originals)...), nil
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}
