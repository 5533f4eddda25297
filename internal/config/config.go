// Package config reads .omplint.toml, which docs/configuration.md describes. The file may come
// from a repository that is not trusted, so nothing in it names a program or a place to write.
package config

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/model"
)

// FileName is the name under which a configuration is looked for.
const FileName = ".omplint.toml"

// Config is one project's settings. Its zero value holds the defaults.
type Config struct {
	Path      string
	BuildDir  string // absolute, or empty
	Toolchain string
	// FlagSets are analysed in turn.
	FlagSets []FlagSet
	Limits   Limits
	// Models is nil if the project describes no functions of its own.
	Models *model.Set
	// ModelFiles lists the files that Models was read from, and ModelText holds all their text.
	ModelFiles []string
	ModelText  []byte

	exclude patterns
	// scopes starts with the settings for all files. A later one wins.
	scopes []scope
}

// FlagSet is one way to build the project.
type FlagSet struct {
	Name  string
	Flags []string
}

// Limits holds thresholds and bounds. A zero field takes its default.
type Limits struct {
	TeamWarningBytes, TeamErrorBytes, ThreadWarningBytes int64
	Steps, CallDepth                                     int
	// LargeProgram is the number of instructions from which --changed runs only the code around the edit.
	LargeProgram int
	ParseTime    time.Duration
	FileSize     int64
}

// Off is the level of a rule that reports nothing.
const Off finding.Level = 0

// asReported is the setting "on": each finding keeps the level that its rule gave it.
const asReported = finding.Error + 1

type scope struct {
	paths              patterns // nil for all files
	flags, removeFlags []string
	levels             map[string]finding.Level
}

// Excludes reports whether a file or directory is to be left alone.
func (c *Config) Excludes(path string) bool { return c.matches(c.exclude, path) }

// Level is the level that a rule's finding in a file has, given the one it was reported with.
func (c *Config) Level(rule, file string, reported finding.Level) finding.Level {
	level := asReported
	for _, s := range c.scopes {
		if set, ok := s.levels[rule]; ok && c.covers(s, file) {
			level = set
		}
	}
	if level == asReported {
		return reported
	}
	return level
}

// Flags returns a file's flags with those of the configuration removed and added.
func (c *Config) Flags(file string, flags []string) []string {
	flags = slices.Clone(flags)
	for _, s := range c.scopes {
		if c.covers(s, file) {
			flags = append(without(flags, s.removeFlags), s.flags...)
		}
	}
	return flags
}

// without drops the flags that match, a "*" at a pattern's end standing for any rest. A flag
// whose value is the next argument matches as if the two were joined, and takes it along.
func without(flags, unwanted []string) []string {
	var kept []string
	for len(flags) > 0 {
		length := 1
		if len(flags) > 1 && slices.Contains([]string{"-D", "-U", "-I", "-x", "-include", "-imacros", "-isystem", "-iquote", "-idirafter"}, flags[0]) {
			length = 2
		}
		flag := strings.Join(flags[:length], "")
		if !slices.ContainsFunc(unwanted, func(pattern string) bool {
			prefix, open := strings.CutSuffix(pattern, "*")
			return flag == pattern || open && strings.HasPrefix(flag, prefix)
		}) {
			kept = append(kept, flags[:length]...)
		}
		flags = flags[length:]
	}
	return kept
}

func (c *Config) covers(s scope, file string) bool { return s.paths == nil || c.matches(s.paths, file) }

// patterns are globs over slash-separated paths from the configuration's directory.
type patterns []string

func (c *Config) matches(globs patterns, path string) bool {
	if len(globs) == 0 {
		return false
	}
	dir := filepath.Dir(c.Path)
	relative, ok := files.Below(dir, path)
	if !ok {
		relative, ok = files.Below(files.Real(dir), files.Real(path))
	}
	return ok && relative != "." && slices.ContainsFunc(globs, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, filepath.ToSlash(relative))
	})
}
