package fix

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/source"
)

// Analysis says what the findings were made from, and so what may be written.
type Analysis struct {
	Sources *source.Files
	// Started is when the analysis began. A file written since is left alone.
	Started time.Time
	// Within lists the directories and files that the user asked for. Nothing else is written,
	// wherever a link or an include leads.
	Within []string
}

// Outcome is what Apply did.
type Outcome struct {
	// Written lists the files that changed. Analyse them again: a fix may have been put off.
	Written []string
	// Refused lists the files that were left as they are although they have safe fixes.
	Refused []Refusal
}

// Refusal says why a file was not fixed.
type Refusal struct {
	Path string
	Err  error
}

// Reasons for a refusal, beside the errors of the file system.
var (
	ErrChanged  = errors.New("the file changed after the analysis began")
	ErrOutside  = errors.New("the file is outside the project")
	ErrReadOnly = errors.New("the file is read-only")
)

// Apply makes the safe fixes of findings. Each file is replaced in one step, and no byte
// outside the edits changes.
func Apply(findings []finding.Finding, analysis Analysis) Outcome {
	w := writer{Analysis: analysis, analysed: map[string]*source.File{}, refused: map[string]error{}}
	var fixes []finding.Fix
	for _, fix := range safeFixes(findings, analysis.Sources) {
		fixes = append(fixes, w.withRealPaths(fix))
	}

	// A fix may span files, so a refused file takes its fixes out and the rest are planned anew.
	for {
		fixes = slices.DeleteFunc(fixes, w.touchesRefused)
		if staged, ok := w.stage(combine(fixes).Edits); ok {
			return w.commit(staged)
		}
	}
}

// writer knows files by their real paths, so that one reached by two names is edited once.
type writer struct {
	Analysis
	analysed map[string]*source.File
	refused  map[string]error
}

func (w *writer) withRealPaths(fix finding.Fix) finding.Fix {
	fix.Edits = slices.Clone(fix.Edits)
	for i := range fix.Edits {
		span := &fix.Edits[i].Span
		file := w.Sources.File(span.File)
		target, err := filepath.EvalSymlinks(span.File)
		if err != nil {
			w.refused[span.File] = err
			continue
		}
		if other, ok := w.analysed[target]; ok && other != file && !bytes.Equal(other.Content(), file.Content()) {
			w.refused[target] = ErrChanged
		}
		span.File, w.analysed[target] = target, file
	}
	return fix
}

func (w *writer) touchesRefused(fix finding.Fix) bool {
	return slices.ContainsFunc(fix.Edits, func(e finding.Edit) bool { return w.refused[e.Span.File] != nil })
}

// stage writes the new content of every file beside it, or of none.
func (w *writer) stage(edits []finding.Edit) (staged []files.Replacement, ok bool) {
	byFile := map[string][]finding.Edit{}
	for _, edit := range edits {
		byFile[edit.Span.File] = append(byFile[edit.Span.File], edit)
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		var next files.Replacement
		err := w.checkWritable(path)
		if err == nil {
			next, err = files.NewReplacement(path, Edited(w.analysed[path], byFile[path]))
		}
		if err != nil {
			w.refused[path] = err
			continue
		}
		staged = append(staged, next)
	}
	if len(staged) == len(byFile) {
		return staged, true
	}
	for _, r := range staged {
		r.Discard()
	}
	return nil, false
}

func (w *writer) commit(staged []files.Replacement) Outcome {
	var outcome Outcome
	for _, r := range staged {
		if err := r.Commit(); err != nil {
			w.refused[r.Path] = err
			continue
		}
		outcome.Written = append(outcome.Written, r.Path)
	}
	for _, path := range slices.Sorted(maps.Keys(w.refused)) {
		outcome.Refused = append(outcome.Refused, Refusal{path, w.refused[path]})
	}
	return outcome
}

func (w *writer) checkWritable(path string) error {
	if !slices.ContainsFunc(w.Within, func(dir string) bool { return contains(dir, path) }) {
		return ErrOutside
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Mode().Perm()&0o222 == 0 {
		return ErrReadOnly
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if info.ModTime().After(w.Started) || !bytes.Equal(content, w.analysed[path].Content()) {
		return ErrChanged
	}
	return nil
}

func contains(dir, realPath string) bool {
	_, ok := files.Below(files.Real(dir), realPath)
	return ok
}
