package compdb

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"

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

// linkInputs maps each product of a build to the files that it is made from.
type linkInputs map[string][]string

func (made linkInputs) add(product, input string) {
	if input != "" && input != product {
		made[product] = append(made[product], input)
	}
}

var targetDir = regexp.MustCompile(`^.*/CMakeFiles/[^/]+\.dir`)

func (db *Database) readLinkSteps() linkSteps {
	targets, dirs := map[string]bool{}, map[string]bool{}
	for _, entry := range db.Entries {
		targets[targetDir.FindString(entry.output)], dirs[entry.Dir] = true, true
	}
	steps, trees := linkSteps{}, map[string]bool{}
	for dir := range dirs {
		steps.readNinja(dir, db.Move)
		trees[buildTree(dir)] = true
	}
	// A target that is made of other targets' objects compiles nothing, so only this list has it.
	delete(trees, "")
	for tree := range trees {
		text, _ := files.ReadText(filepath.Join(tree, "CMakeFiles", "TargetDirectories.txt"), maxDatabaseSize)
		for _, target := range flagLines(text) {
			targets[db.Move.apply(target)] = true
		}
	}
	delete(targets, "")
	for _, target := range slices.Sorted(maps.Keys(targets)) {
		steps.readLinkScript(target, db.Move)
	}
	return steps
}

func (db *Database) findPrograms() [][]*Entry {
	made, byOutput := db.readLinkSteps().inputs(), map[string]*Entry{}
	for _, entry := range db.Entries {
		byOutput[entry.output] = entry
	}
	for product, inputs := range made {
		for i := 0; i < len(inputs) && libraryName(product) != ""; i++ {
			if entry := byOutput[inputs[i]]; entry != nil {
				entry.inLibrary = true
			}
		}
	}

	var programs [][]*Entry
	linked := map[*Entry]bool{}
	for _, product := range made.outermost() {
		var members []*Entry
		for _, input := range made.closure(product) {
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

// outermost returns the products that go into no other.
func (made linkInputs) outermost() []string {
	used := map[string]bool{}
	for _, inputs := range made {
		for _, input := range inputs {
			used[input] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(made)), func(product string) bool { return used[product] })
}

func (made linkInputs) closure(product string) []string {
	reached, seen := []string{product}, map[string]bool{product: true}
	for i := 0; i < len(reached); i++ {
		for _, input := range made[reached[i]] {
			if !seen[input] {
				seen[input] = true
				reached = append(reached, input)
			}
		}
	}
	return reached
}
