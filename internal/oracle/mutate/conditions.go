package mutate

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Conditions say how programs are run, and what of their output counts.
type Conditions struct {
	Inputs       []string // files and folders that each run finds in its folder, by their base names
	CPUSeconds   int
	IgnoredLines string // a regular expression; empty for none
}

// readInputs gives the text of each input file by its path in the folder of a run.
func (c Conditions) readInputs() (map[string]string, error) {
	texts := map[string]string{}
	for _, input := range c.Inputs {
		root, err := filepath.EvalSymlinks(input)
		if err != nil {
			return nil, err
		}
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			below, err := filepath.Rel(root, path)
			if err != nil {
				return err
			}
			text, err := os.ReadFile(path)
			texts[filepath.Join(filepath.Base(input), below)] = string(text)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// outputFilter returns the function that takes the ignored lines out of a program's output.
func (c Conditions) outputFilter() (func(string) string, error) {
	ignored, err := regexp.Compile(c.IgnoredLines)
	if err != nil {
		return nil, fmt.Errorf("the lines to ignore: %w", err)
	}
	return func(output string) string {
		var kept strings.Builder
		for line := range strings.Lines(output) {
			if c.IgnoredLines == "" || !ignored.MatchString(strings.TrimSuffix(line, "\n")) {
				kept.WriteString(line)
			}
		}
		return kept.String()
	}, nil
}
