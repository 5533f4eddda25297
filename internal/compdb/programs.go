package compdb

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"omplint/internal/files"
)

// Programs returns the entries that are linked into each executable or outermost library, as far
// as CMake's build files tell. The last set holds the entries of which they say nothing: all of
// them, for a database from another tool. An entry may be in several sets.
func (db *Database) Programs() [][]*Entry { return db.programs() }

// IsInLibrary reports whether CMake's build files put an entry's object in a static or a shared library.
func (db *Database) IsInLibrary(entry *Entry) bool {
	db.programs()
	return entry.inLibrary
}

var library = regexp.MustCompile(`\.(a|so(\.\d+)*)$`)

// linkSteps maps each product of a build to the files that it is made from.
type linkSteps map[string][]string

func (db *Database) findPrograms() [][]*Entry {
	steps, byOutput, seen := linkSteps{}, map[string]*Entry{}, map[string]bool{}
	for _, entry := range db.Entries {
		byOutput[entry.output] = entry
		if target := targetDir.FindString(entry.output); target != "" && !seen[target] {
			seen[target] = true
			steps.readLinkScript(filepath.Join(target, "link.txt"), entry.Dir)
		}
		if !seen[entry.Dir] {
			seen[entry.Dir] = true
			steps.readNinja(entry.Dir)
		}
	}

	for product, inputs := range steps {
		for i := 0; i < len(inputs) && library.MatchString(product); i++ {
			if entry := byOutput[inputs[i]]; entry != nil {
				entry.inLibrary = true
			}
		}
	}

	var programs [][]*Entry
	linked := map[*Entry]bool{}
	for _, product := range steps.outermost() {
		var members []*Entry
		for _, input := range steps.closure(product) {
			if entry := byOutput[input]; entry != nil {
				members = append(members, entry)
				linked[entry] = true
			}
		}
		if len(members) > 0 {
			programs = append(programs, members)
		}
	}
	if rest := slices.DeleteFunc(slices.Clone(db.Entries), func(e *Entry) bool { return linked[e] }); len(rest) > 0 {
		programs = append(programs, rest)
	}
	return programs
}

var targetDir = regexp.MustCompile(`^.*/CMakeFiles/[^/]+\.dir`)

// readLinkScript reads the command with which a Makefile links or archives a target.
func (steps linkSteps) readLinkScript(path, dir string) {
	words, err := readWords(path)
	if err == nil {
		words, err = ExpandResponseFiles(words, dir)
	}
	if err != nil {
		return
	}
	at := slices.IndexFunc(words, func(word string) bool { return word == "-o" || word == "qc" })
	if at < 0 || at+1 == len(words) {
		return
	}
	product := files.Abs(dir, words[at+1])
	for _, word := range words {
		if input := files.Abs(dir, word); input != product {
			steps[product] = append(steps[product], input)
		}
	}
}

var ninjaLink = regexp.MustCompile(`(?m)^build (\S+)[^:\n]*: \w+_LINKER__\S+ (.*)$`)

func (steps linkSteps) readNinja(dir string) {
	text, err := files.ReadText(filepath.Join(dir, "build.ninja"), maxDatabaseSize)
	if err != nil {
		return
	}
	// Escaped separators hide behind control characters while a line is split.
	hide := strings.NewReplacer("$$", "$", "$ ", "\x00", "$:", "\x01")
	show := strings.NewReplacer("\x00", " ", "\x01", ":")
	for _, match := range ninjaLink.FindAllStringSubmatch(hide.Replace(string(text)), -1) {
		product := files.Abs(dir, show.Replace(match[1]))
		inputs, _, _ := strings.Cut(match[2], "||") // the rest only orders the build
		for _, input := range strings.Fields(inputs) {
			steps[product] = append(steps[product], files.Abs(dir, show.Replace(input)))
		}
	}
}

// outermost returns the products that go into no other.
func (steps linkSteps) outermost() []string {
	used := map[string]bool{}
	for _, inputs := range steps {
		for _, input := range inputs {
			used[input] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(steps)), func(product string) bool { return used[product] })
}

func (steps linkSteps) closure(product string) []string {
	reached, seen := []string{product}, map[string]bool{product: true}
	for i := 0; i < len(reached); i++ {
		for _, input := range steps[reached[i]] {
			if !seen[input] {
				seen[input] = true
				reached = append(reached, input)
			}
		}
	}
	return reached
}
