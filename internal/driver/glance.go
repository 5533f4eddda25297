package driver

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"omplint/frontend"
	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/files"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// These patterns only decide which files are worth parsing, so they may match too much.
var (
	includeLine      = regexp.MustCompile(`^#\s*include\s*["<]([^">]+)[">]`)
	offloadDirective = regexp.MustCompile(`^#\s*pragma\s+(?:\w+\s+)?(?:(?:begin\s+)?declare[\s_]+)?target`)
	offloadOrTask    = regexp.MustCompile(`(?:omp|pragma\s+\w*)(?:[\s\\]|::\s*\w+\s*\()*(?:target|task|metadirective|(?:begin\s+)?declare[\s_]+target)`)
	calledName       = regexp.MustCompile(`(\w+)\s*\(`)
)

// text is a file's content for a glance, or nothing if the frontend would refuse it anyway.
func (r *run) text(path string) []byte {
	r.inputs[path] = true
	if text, ok := r.overlay[r.names.of(path)]; ok {
		return text
	}
	text, _ := files.ReadText(path, frontend.DefaultMaxFileSize)
	return text
}

// preprocessorLines returns the lines of a file that start with "#" and match a pattern.
func (r *run) preprocessorLines(path string, pattern *regexp.Regexp) (matches [][][]byte) {
	for line := range bytes.Lines(r.text(path)) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] == '#' {
			if match := pattern.FindSubmatch(line); match != nil {
				matches = append(matches, match)
			}
		}
	}
	return matches
}

// reach returns the names of a file and of the user's headers that it seems to include.
func (r *run) reach(path string, command frontend.Command) []string {
	dirs := compdb.IncludeDirs(command.Args, command.Dir)
	reached := []string{r.names.of(path)}
	seen := map[string]bool{reached[0]: true}
	follow := func(includes []string, from string) {
		for _, included := range includes {
			if name := r.findHeader(included, append([]string{from}, dirs...)); name != "" && !seen[name] {
				seen[name] = true
				reached = append(reached, name)
			}
		}
	}
	follow(compdb.ForcedIncludes(command.Args), command.Dir)
	for i := 0; i < len(reached); i++ {
		follow(r.includesOf(reached[i]), filepath.Dir(reached[i]))
	}
	return reached
}

func (r *run) includesOf(name string) []string {
	includes, ok := r.includes[name]
	if !ok {
		for _, match := range r.preprocessorLines(name, includeLine) {
			includes = append(includes, string(match[1]))
		}
		r.includes[name] = includes
	}
	return includes
}

func (r *run) findHeader(included string, dirs []string) string {
	for _, dir := range dirs {
		path := files.Abs(dir, included)
		exists, ok := r.exists[path]
		if !ok {
			_, overlaid := r.overlay[path]
			exists = overlaid || files.Exists(path)
			r.exists[path] = exists
		}
		if exists {
			return r.names.of(path)
		}
	}
	return ""
}

// An interest is how much a file seems to hold for the rules.
type interest uint8

const (
	nothingToCheck interest = iota
	callsAsyncAPI
	hasDirectives
)

func (r *run) interestOf(path string, settings *config.Config) interest {
	text := r.text(path)
	if offloadOrTask.Match(text) {
		return hasDirectives
	}
	models := settings.Models
	if models == nil {
		models = model.Standard()
	}
	if slices.ContainsFunc(calledName.FindAllSubmatch(text, -1), func(call [][]byte) bool { return models.Queues(string(call[1])) }) {
		return callsAsyncAPI
	}
	return nothingToCheck
}

// maxSearchedEntries keeps a hint cheap in a tree of any size.
const maxSearchedEntries = 50_000

// directoryOfMissingHeader returns the project's one directory that would serve the #include at a
// place, or "" if there is none or several.
func (r *run) directoryOfMissingHeader(place ir.Span) string {
	match := includeLine.FindStringSubmatch(strings.TrimSpace(r.sources.File(place.File).Line(place.Line)))
	if match == nil {
		return ""
	}
	if r.projectFiles == nil {
		r.projectFiles = []string{}
		_ = filepath.WalkDir(r.root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case len(r.projectFiles) == maxSearchedEntries:
				return fs.SkipAll
			case err == nil && entry.IsDir() && entry.Name()[0] == '.' && path != r.root:
				return fs.SkipDir
			}
			r.projectFiles = append(r.projectFiles, path)
			return nil
		})
	}
	var dirs []string
	for _, path := range r.projectFiles {
		if dir, ok := strings.CutSuffix(path, "/"+match[1]); ok {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) != 1 {
		return ""
	}
	return dirs[0]
}
