package frontend

import (
	"fmt"
	"os"
	"path/filepath"

	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/overlay"
	"omplint/internal/cache"
)

// Command says how one source file is compiled.
type Command struct {
	File string // absolute, or relative to Dir
	Dir  string // what paths in Args are relative to; empty for the working directory
	// Compiler is the program that the build runs, such as "/usr/bin/g++-14", or empty. It tells
	// the vendor and the default language, and is never run.
	Compiler string
	// Args holds the compiler's arguments, of any vendor, with response files expanded. They are
	// not trusted: only those known to be harmless reach Clang.
	Args []string
	// Toolchain is like "gcc-14". If it is empty, Compiler and Args tell what they can.
	Toolchain string
	// Project is the absolute path of the top of the project, or empty. The headers under it are the
	// user's own code, even where a flag or a pragma calls them system headers, unless they lie in a
	// part that is plainly someone else's, such as third_party.
	Project string
	Reading Reading
}

// Canonical returns a text that is the same for commands that differ only in what has no bearing on
// the unit, such as the output file or the level of optimisation.
func (c Command) Canonical() string { return c.clean().canonical() }

// job is a command, cleaned.
type job struct {
	File     string // absolute
	Project  string
	Flags    flags.Set
	Toolkits toolkits
}

func (c Command) clean() job {
	dir, _ := filepath.Abs(c.Dir) // if the working directory is gone, so is the file
	file := filepath.Clean(c.File)
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	return job{File: file, Project: c.Project, Flags: c.Reading.applyTo(flags.Read(c.Compiler, c.Toolchain, c.Args, dir, file))}
}

func (j job) checkout() cache.Checkout { return cache.Checkout(j.Project) }

func (j job) canonical() string { return fmt.Sprintf("%#v", j) }

// check refuses what no worker need be troubled with.
func (j job) check(unsaved overlay.Files, maxSize int64) error {
	if language := j.Flags.Language; language != flags.C && language != flags.CPlusPlus {
		return &Error{
			Kind: Unsupported, File: j.File, Cause: fmt.Sprintf("this is %s, and only C, C++, CUDA and HIP can be analysed", language),
			Remedy: "leave the file out, or exclude it in .omplint.toml",
		}
	}
	info, err := os.Stat(j.File)
	text, isUnsaved := unsaved.Lookup(j.File, info)
	size := int64(len(text))
	if !isUnsaved {
		if err := readable(j.File, info, err); err != nil {
			return err
		}
		size = info.Size()
	}
	if size > maxSize {
		return tooLarge(j.File, "the file", maxSize)
	}
	return nil
}

func readable(path string, info os.FileInfo, statErr error) error {
	if statErr != nil {
		return unreadable(path, statErr)
	}
	if !info.Mode().IsRegular() {
		return &Error{Kind: Unreadable, File: path, Cause: "this is not a regular file", Remedy: "name a source file"}
	}
	file, err := os.Open(path)
	if err != nil {
		return unreadable(path, err)
	}
	return file.Close()
}
