package driver

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// A language is what a file's name says of its content.
type language uint8

const (
	otherLanguage language = iota
	cSource
	cxxSource
	gpuSource // CUDA or HIP
	plainHeader
	gpuHeader
)

func languageOf(path string) language {
	extension := filepath.Ext(path)
	if extension == ".c" {
		return cSource
	}
	switch strings.ToLower(extension) {
	case ".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp":
		return cxxSource
	case ".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc", ".txx":
		return plainHeader
	case ".cu", ".hip":
		return gpuSource
	case ".cuh":
		return gpuHeader
	}
	return otherLanguage
}

// IsCode reports whether a file's name is that of a source or a header.
func IsCode(path string) bool { return languageOf(path) != otherLanguage }

func (l language) isSource() bool { return l == cSource || l == cxxSource || l == gpuSource }

func (l language) isHeader() bool { return l == plainHeader || l == gpuHeader }

func (l language) isGPU() bool { return l == gpuSource || l == gpuHeader }

// A target is a file that a request names, or that lies in a directory which it names.
type target struct {
	path    string // as it was reached, which decides where its includes are looked for
	name    string
	named   bool
	project *project
}

// collect turns the request's paths into targets.
func (r *run) collect() error {
	for _, path := range r.paths {
		r.inputs[path] = true
		info, err := os.Stat(path)
		_, overlaid := r.overlay[path]
		switch {
		case err == nil && info.IsDir():
			r.directories = append(r.directories, path)
			err = r.walk(path)
		case err == nil || overlaid:
			err = r.addTarget(path, true)
		case errors.Is(err, fs.ErrNotExist):
			r.refuse(path, "there is no such file or directory", "check the path")
			err = nil
		default:
			r.refuse(path, files.Cause(err).Error(), "")
			err = nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) addTarget(path string, named bool) error {
	name := r.names.of(path)
	if earlier := r.targetsByName[name]; earlier != nil {
		earlier.named = earlier.named || named
		return nil
	}
	if r.past.lacks(name) {
		return nil
	}
	project, err := r.projectOf(filepath.Dir(path))
	if err != nil {
		return err
	}
	if project.config.Excludes(path) {
		if named {
			r.skip(name, isExcluded)
		}
		return nil
	}
	t := &target{path: path, name: name, named: named, project: project}
	r.targets, r.targetsByName[name] = append(r.targets, t), t
	return nil
}

// walk follows no link to a directory: one may lead in a circle, or to the whole machine.
func (r *run) walk(dir string) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	children, err := os.ReadDir(dir)
	if err != nil {
		r.refuse(dir, "cannot list the directory: "+files.Cause(err).Error(), "make it readable, or exclude it")
		return nil
	}
	settings, err := r.configFor(dir)
	if err != nil {
		return err
	}
	for _, child := range children {
		path := filepath.Join(dir, child.Name())
		switch {
		case isPassedOver(path, child, settings):
		case child.IsDir():
			err = r.walk(path)
		case child.Type()&fs.ModeSymlink != 0 && !files.Exists(path):
			r.passOverLink(path)
		case languageOf(path) != otherLanguage:
			err = r.addTarget(path, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func isPassedOver(path string, entry fs.DirEntry, settings *config.Config) bool {
	return strings.HasPrefix(entry.Name(), ".") || settings.Excludes(path) ||
		entry.IsDir() && (entry.Name() == "CMakeFiles" || isSeparateBuildTree(path))
}

func isSeparateBuildTree(dir string) bool {
	return files.Exists(filepath.Join(dir, "CMakeCache.txt")) && !files.Exists(filepath.Join(dir, "CMakeLists.txt"))
}

func (r *run) passOverLink(path string) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if !r.inRequestedDirectory(path) {
			r.notice(finding.Note, ir.Span{File: path}, "this link to a directory was not followed", "name it to have it checked")
		}
	} else if languageOf(path) != otherLanguage {
		r.notice(finding.Warning, ir.Span{File: path}, "this link leads to no file", "")
	}
}

func (r *run) inRequestedDirectory(path string) bool {
	name := r.names.of(path)
	for _, dir := range r.paths {
		if _, ok := files.Below(r.names.of(dir), name); ok {
			return true
		}
	}
	return false
}

// IsInput reports whether a file's name is that of a source, a header, a configuration or a database.
func IsInput(path string) bool {
	return IsCode(path) || filepath.Base(path) == config.FileName || filepath.Base(path) == compdb.CommandsName
}
