package frontend

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/cpp"
	"omplint/frontend/internal/depend"
	"omplint/frontend/internal/headers"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/owner"
)

func (t *translation) preprocess() (*align.Run, *depend.Trace, error) {
	unsavedFlags, err := t.unsaved.ClangFlags(t.scratch, t.Job.File)
	if err != nil {
		return nil, nil, noScratch(t.Job.File, err)
	}
	gccFlags, gccInclude, err := t.gccFlags()
	if err != nil {
		return nil, nil, noScratch(t.Job.File, err)
	}
	beforeSearch, afterSearch, err := t.toolkitFlags()
	if err != nil {
		return nil, nil, noScratch(t.Job.File, err)
	}
	set := t.Job.Flags
	_, statErr := os.Stat(t.Job.File)
	output, failure := cpp.Run(cpp.Job{
		Clang: t.Install.Clang, Dir: t.scratch, File: t.Job.File, Unsaved: statErr != nil,
		Flags: slices.Concat(set.LanguageFlags(t.Install.Major), t.Install.Flags(),
			beforeSearch, headers.OpenACCFlags(t.fallbacks), set.Search, afterSearch,
			set.Predefined, set.Macros, unsavedFlags, headers.Flags(t.fallbacks, set.Build.Toolchain), gccFlags),
		MaxOutput: maxPreprocessed(t.MaxFileSize),
	})
	if gccInclude != "" {
		output.SearchPath = append(output.SearchPath, gccInclude)
	}
	// Even a run that failed is read, since the files that it opened may explain the failure.
	run, err := align.Read(output.Text, t.open, owner.NewProject(t.Job.Project, t.Job.File), owner.NewSearchPath(output.SearchPath, output.PlainPath))
	if run != nil && t.adjustToolkit(run, failure) {
		return t.preprocess()
	}
	if failure != nil {
		return nil, nil, t.preprocessorFailure(failure)
	} else if errors.Is(err, align.ErrTooManyTokens) {
		return nil, nil, tooManyTokens(t.Job.File)
	} else if err != nil {
		return nil, nil, err
	}
	// The fallback headers are part of this build, whatever directory they are in today.
	ours := func(path string) bool { return strings.HasPrefix(path, t.fallbacks) || path == os.DevNull }
	return run, &depend.Trace{
		Own: run.Own, System: slices.DeleteFunc(run.System, ours),
		Includes:   slices.DeleteFunc(slices.Clone(run.Includes), func(in align.Include) bool { return ours(in.Name) || ours(in.From) }),
		SearchPath: slices.DeleteFunc(output.SearchPath, ours),
	}, nil
}

// systemRoots holds where packages put headers that builds often name with -I, such as MPI's.
var systemRoots = []string{"/usr/include/", "/usr/lib/", "/usr/lib64/"}

type lexedFile struct {
	text []byte
	file *lex.File
}

// open reads a file that seems to be the user's, or returns nil if it is a system header after all.
func (t *translation) open(path string) (*lex.File, error) {
	name := cleanPath(path)
	isSystem := slices.ContainsFunc(systemRoots, func(root string) bool { return strings.HasPrefix(name, root) })
	if (isSystem || t.inToolkit(name)) && name != t.Job.File || path == os.DevNull || strings.HasPrefix(path, t.fallbacks) {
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
	if len(text) > align.MaxTokens && lex.Count(string(text)) > align.MaxTokens {
		return nil, align.ErrTooManyTokens
	}
	known, again := t.opened[name]
	if !again {
		known = t.lexed[name]
	}
	if known.file == nil || !bytes.Equal(known.text, text) {
		known = lexedFile{text, lex.NewFile(name, string(text))}
	}
	t.opened[name] = known
	return known.file, nil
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
