package frontend

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/cpp"
	"omplint/frontend/internal/depend"
	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/lower"
	"omplint/frontend/internal/mark"
	"omplint/frontend/internal/marked"
	"omplint/frontend/internal/overlay"
	"omplint/frontend/internal/prune"
	"omplint/frontend/internal/survey"
	"omplint/internal/ir"
)

// translation is one job in a worker.
type translation struct {
	*request
	*server
	unsaved overlay.Files
	trace   depend.Trace
}

// expansionFactor relates the limit on preprocessed text to that on one file.
const (
	expansionFactor   = 4
	leastPreprocessed = 32 << 20
)

func (t *translation) run() (*ir.Unit, error) {
	preprocessed, err := t.preprocess()
	if err != nil {
		return nil, err
	}
	unit, err := t.compile(preprocessed.Pieces)
	if err != nil {
		return nil, err
	}
	unit.Build.UnifiedMemory = unit.Build.UnifiedMemory || preprocessed.UnifiedMemory
	unit.Pragmas = survey.Pragmas(preprocessed)
	for _, file := range preprocessed.Files {
		if file.Path != t.Job.File {
			unit.Includes = append(unit.Includes, file.Path)
		}
	}
	return unit, nil
}

func (t *translation) preprocess() (*align.Unit, error) {
	unsavedFlags, err := t.unsaved.ClangFlags(t.scratch, t.Job.File)
	if err != nil {
		return nil, noScratch(t.Job.File, err)
	}
	set := t.Job.Flags
	_, statErr := os.Stat(t.Job.File)
	output, err := cpp.Run(cpp.Job{
		Clang: t.Install.Clang, Dir: t.scratch, File: t.Job.File, Unsaved: statErr != nil,
		Flags:     slices.Concat(set.LanguageFlags(t.Install.Major), set.Search, set.Macros, unsavedFlags, []string{"-idirafter" + t.fallbacks}),
		MaxOutput: t.maxPreprocessed(),
	})
	if err != nil {
		return nil, t.preprocessorFailure(err)
	}
	files := map[string]*lex.File{}
	unit, err := align.Read(output.Text, func(path string) (file *lex.File, err error) {
		if file = files[path]; file == nil {
			file, err = t.open(path)
			files[path] = file
		}
		return file, err
	})
	if err != nil {
		return nil, err
	}
	// The fallback headers are part of this build, whatever directory they are in today.
	ours := func(path string) bool { return strings.HasPrefix(path, t.fallbacks) || path == os.DevNull }
	t.trace = depend.Trace{
		Read:       slices.DeleteFunc(unit.Read, ours),
		Includes:   slices.DeleteFunc(unit.Includes, func(include align.Include) bool { return ours(include.From) && include.Quoted }),
		SearchPath: slices.DeleteFunc(output.SearchPath, ours),
	}
	return unit, nil
}

func (t *translation) maxPreprocessed() int64 {
	return max(expansionFactor*t.MaxFileSize, leastPreprocessed)
}

// systemRoots holds where packages put headers that builds often name with -I, such as MPI's.
var systemRoots = []string{"/usr/include/", "/usr/lib/", "/usr/lib64/"}

// open reads a file that Clang does not count as a system header, or returns nil if it is one.
func (t *translation) open(path string) (*lex.File, error) {
	name := cleanPath(path)
	isSystem := slices.ContainsFunc(systemRoots, func(root string) bool { return strings.HasPrefix(name, root) })
	if isSystem && name != t.Job.File || path == os.DevNull {
		return nil, nil
	}
	info, err := os.Stat(path)
	text, isUnsaved := t.unsaved.Lookup(path, info)
	switch {
	case isUnsaved:
	case err == nil && info.Size() > t.MaxFileSize:
		return nil, tooLarge(t.Job.File, "the header "+name, t.MaxFileSize)
	default:
		if text, err = os.ReadFile(path); err != nil {
			return nil, unreadable(t.Job.File, err)
		}
	}
	return lex.NewFile(name, string(text)), nil
}

// cleanPath removes "." and "..", following links only where ".." would otherwise change its meaning.
func cleanPath(path string) string {
	clean := filepath.Clean(path)
	if !strings.Contains(path, "/../") {
		return clean
	}
	written, err := os.Stat(path)
	if cleaned, cleanErr := os.Stat(clean); err != nil || cleanErr == nil && os.SameFile(written, cleaned) {
		return clean
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return clean
}

// compile tries pruned system headers first. The whole text has the last word on an error.
func (t *translation) compile(pieces []align.Piece) (*ir.Unit, error) {
	if pruned, ok := prune.System(pieces, t.Job.Flags.Language == flags.CPlusPlus); ok {
		unit, err := t.lower(pruned)
		if failure, ok := errors.AsType[*Error](err); !ok || failure.Kind != Syntax {
			return unit, err
		}
	}
	return t.lower(pieces)
}

// lower parses again without each optional stretch that Clang rejects.
func (t *translation) lower(pieces []align.Piece) (*ir.Unit, error) {
	result, err := mark.Write(t.Job.File, t.Job.Flags.Language == flags.CPlusPlus, pieces)
	if err != nil {
		return nil, err
	}
	lib, err := t.library()
	if err != nil {
		return nil, noClang(err)
	}
	// The text is preprocessed already, so no macro may touch it again.
	args := append(t.Job.Flags.LanguageFlags(t.Install.Major), "-undef", "-nostdinc", "-ferror-limit=0", "-fno-spell-checking")
	for {
		unit, err := lower.Unit(lib, result.Source, args)
		fault, isSyntax := errors.AsType[*marked.SyntaxError](err)
		switch {
		case err == nil:
			unit.Build = t.Job.Flags.Build
			unit.Build.UnifiedMemory = unit.Build.UnifiedMemory || result.UnifiedMemory
			return unit, nil
		case !isSyntax:
			return nil, rejectedFlags(t.Job.File, fmt.Sprint(err))
		case !result.Source.Blank(fault.Offset):
			return nil, syntaxFailure(t.Job.File, result.Source, fault)
		}
	}
}
