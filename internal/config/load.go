package config

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"omplint/internal/compdb"
	"omplint/internal/files"
	"omplint/internal/finding"
	"omplint/internal/model"
	"omplint/internal/nearest"
	"omplint/internal/toolchain"
)

const (
	formatVersion = 1
	maxFileSize   = 1 << 20
	maxFlagSets   = 32
)

// Load reads the configuration at an absolute path. Its error is an *Error.
func Load(path string, ruleIDs []string) (*Config, error) {
	text, err := files.ReadText(path, maxFileSize)
	if err != nil {
		return nil, &Error{File: path, Message: err.Error()}
	}
	return parse(path, text, ruleIDs)
}

func parse(path string, text []byte, ruleIDs []string) (*Config, error) {
	root, err := readDocument(path, text)
	if err != nil {
		return nil, err
	}
	if version := root.get("version"); as[int64](version, "a whole number") != formatVersion && version.data != nil {
		version.fail("this omplint reads version %d of the configuration, not %v", formatVersion, version.data)
	}
	plainKeys := []string{"version", "build-dir", "toolchain", "flags", "remove-flags", "exclude", "models"}
	tables := []string{"flag-sets", "rules", "limits"}
	root.allow("key", slices.Concat(plainKeys, tables, []string{"overrides"}, model.Keys())...)
	// A line that is added at the end of the file lands in its last table.
	for _, table := range tables {
		for _, entry := range root.get(table).entries() {
			if slices.Contains(plainKeys, entry.name) {
				entry.fail("%q stands under [%s]; move it above the first table", entry.name, table)
			}
		}
	}

	dir := filepath.Dir(path)
	c := &Config{
		Path:      path,
		Toolchain: readToolchain(root.get("toolchain")),
		FlagSets:  readFlagSets(root.get("flag-sets"), dir),
		Limits:    readLimits(root.get("limits")),
		exclude:   readPatterns(root.get("exclude")),
		scopes:    []scope{readScope(root, dir, ruleIDs)},
	}
	if buildDir := root.get("build-dir").text(); buildDir != "" {
		c.BuildDir = files.Abs(dir, buildDir)
	}
	for _, override := range root.get("overrides").elements("a list of tables, each headed [[overrides]]") {
		override.allow("key", "paths", "flags", "remove-flags", "rules")
		s := readScope(override, dir, ruleIDs)
		if s.paths = readPatterns(override.get("paths")); s.paths == nil {
			override.fail(`an override needs "paths", such as paths = ["tests"]`)
		}
		c.scopes = append(c.scopes, s)
	}
	c.readModels(root, text)
	if root.doc.fault != nil {
		return nil, root.doc.fault
	}
	return c, nil
}

func readToolchain(v value) string {
	if _, err := toolchain.Parse(v.text()); err != nil {
		v.fail("%v", err)
	}
	return v.text()
}

func readFlags(v value, dir string) []string {
	for _, element := range v.elements(stringList) {
		if flag := as[string](element, stringList); strings.HasPrefix(flag, "-") && strings.Contains(flag, " -") && !strings.Contains(flag, "=") {
			element.fail("%q holds several flags; make each a string of its own", flag)
		}
	}
	return compdb.Anchor(v.texts(), dir)
}

func readFlagSets(v value, dir string) []FlagSet {
	var sets []FlagSet
	for _, set := range v.entries() {
		sets = append(sets, FlagSet{Name: set.name, Flags: readFlags(set, dir)})
	}
	if len(sets) > maxFlagSets {
		v.fail("there may be at most %d flag sets", maxFlagSets)
	}
	return sets
}

func readLimits(v value) Limits {
	v.allow("limit", "team-private-warning", "team-private-error", "thread-private-warning",
		"steps", "call-depth", "large-program", "parse-seconds", "file-size")
	const terabyte = 1 << 40
	return Limits{
		TeamWarningBytes:   v.get("team-private-warning").count(terabyte),
		TeamErrorBytes:     v.get("team-private-error").count(terabyte),
		ThreadWarningBytes: v.get("thread-private-warning").count(terabyte),
		Steps:              int(v.get("steps").count(1e9)),
		CallDepth:          int(v.get("call-depth").count(1000)),
		LargeProgram:       int(v.get("large-program").count(1e9)),
		ParseTime:          time.Duration(v.get("parse-seconds").count(3600)) * time.Second,
		FileSize:           v.get("file-size").count(1 << 30),
	}
}

// readPatterns gives globs the meaning that .gitignore does: one with no inner slash matches at
// any depth, and one that matches a directory matches all that it holds.
func readPatterns(v value) patterns {
	var globs patterns
	for _, element := range v.elements(stringList) {
		written := as[string](element, stringList)
		glob := strings.TrimSuffix(strings.TrimSuffix(written, "/"), "/**")
		if !strings.Contains(strings.TrimSuffix(written, "/"), "/") && glob != "." {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		switch {
		case written == "" || !doublestar.ValidatePattern(glob) || strings.Count(glob, "{") > 4 || strings.Count(glob, "**") > 4:
			element.fail("%q is not a valid pattern", written)
		case strings.HasPrefix(written, "!"):
			element.fail("%q: a pattern cannot be negated", written)
		case slices.Contains(strings.Split(glob, "/"), ".."):
			element.fail("%q: a pattern cannot reach above the configuration's directory", written)
		case glob == "." || glob == "":
			globs = append(globs, "**")
		default:
			globs = append(globs, glob, glob+"/**")
		}
	}
	return globs
}

func readScope(v value, dir string, ruleIDs []string) scope {
	s := scope{
		flags:       readFlags(v.get("flags"), dir),
		removeFlags: v.get("remove-flags").texts(),
		levels:      map[string]finding.Level{},
	}
	v.get("rules").allow("rule", ruleIDs...)
	for _, rule := range v.get("rules").entries() {
		s.levels[rule.name] = readLevel(rule)
	}
	return s
}

func readLevel(v value) finding.Level {
	names := []string{
		Off: "off", finding.Note: "note", finding.Warning: "warning", finding.Error: "error", asReported: "on",
	}
	name := as[string](v, `"off", "on", "note", "warning" or "error"`)
	level := slices.Index(names, name)
	if level < 0 {
		v.fail("unknown level %q%s", name, nearest.Hint(name, names))
	}
	return finding.Level(max(level, 0))
}

func (c *Config) readModels(root value, text []byte) {
	add := func(with func(*model.Set, string, []byte) (*model.Set, error), path string, text []byte) {
		if root.doc.fault != nil {
			return
		}
		if c.Models == nil {
			c.Models = model.Standard()
		}
		var err error
		c.Models, err = with(c.Models, path, text)
		if fault, ok := errors.AsType[*model.Error](err); ok {
			root.doc.fault = &Error{File: fault.Path, Line: fault.Line, Message: fault.Message}
		}
		c.ModelText = append(append(c.ModelText, text...), 0)
	}
	for _, element := range root.get("models").elements(stringList) {
		name := as[string](element, stringList)
		path := files.Abs(filepath.Dir(c.Path), name)
		// Messages quote the file, so it must not be just any file of the machine.
		if filepath.Ext(files.Real(path)) != ".toml" {
			element.fail("%q: a file of models must be a .toml file", name)
			return
		}
		modelText, err := files.ReadText(path, maxFileSize)
		if err != nil {
			element.fail("cannot read %q: %v", name, err)
		}
		c.ModelFiles = append(c.ModelFiles, path)
		add((*model.Set).WithFile, path, modelText)
	}
	if slices.ContainsFunc(model.Keys(), func(key string) bool { return root.get(key).data != nil }) {
		add((*model.Set).WithConfig, c.Path, text)
	}
}
