package compdb

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/internal/files"
)

// A linkStep is the command that links or archives one product of a build.
type linkStep struct {
	// dir is where it runs, and words holds its objects, libraries and flags.
	dir   string
	words []string
}

// linkSteps holds the steps of a build by their products.
type linkSteps map[string]linkStep

// readLinkScript reads the commands with which a Makefile links or archives a target.
func (steps linkSteps) readLinkScript(targetDir string, move Move) {
	dir := filepath.Dir(filepath.Dir(targetDir))
	words, err := readWords(filepath.Join(targetDir, "link.txt"))
	if err == nil {
		words, err = ExpandResponseFiles(words, dir)
	}
	if err != nil {
		return
	}
	words = move.applyToAll(words)
	if at := slices.IndexFunc(words, precedesProduct.MatchString); at >= 0 && at+1 < len(words) {
		steps[files.Abs(dir, words[at+1])] = linkStep{dir, words}
	}
}

// precedesProduct matches a linker's -o and ar's operation.
var precedesProduct = regexp.MustCompile(`^(-o|[qr]c[sT]?|cr[sT]?)$`)

var (
	ninjaLink      = regexp.MustCompile(`(?m)^build (\S+)[^:\n]*: \w+_LINKER__\S+ (.*)((?:\n .*)*)`)
	ninjaLibraries = regexp.MustCompile(`(?m)^ +LINK_(?:LIBRARIES|PATH|FLAGS) = (.*)`)
)

func (steps linkSteps) readNinja(dir string, move Move) {
	text, err := files.ReadText(filepath.Join(dir, "build.ninja"), maxDatabaseSize)
	if err != nil {
		return
	}
	// Escaped separators hide behind control characters while a line is split.
	hide := strings.NewReplacer("$$", "$", "$ ", "\x00", "$:", "\x01")
	show := strings.NewReplacer("\x00", " ", "\x01", ":")
	for _, match := range ninjaLink.FindAllStringSubmatch(hide.Replace(string(text)), -1) {
		inputs, _, _ := strings.Cut(match[2], "||") // the rest only orders the build
		words := strings.Fields(inputs)
		for _, variable := range ninjaLibraries.FindAllStringSubmatch(match[3], -1) {
			flags, _ := shellquote.Split(variable[1]) // the inputs still serve
			words = append(words, flags...)
		}
		for i, word := range words {
			words[i] = move.apply(show.Replace(word))
		}
		steps[files.Abs(dir, move.apply(show.Replace(match[1])))] = linkStep{dir, words}
	}
}

// libraryFile matches the name of a static or shared library, and captures what follows -l for it.
var libraryFile = regexp.MustCompile(`^(?:lib)?(.+?)(?:\.a|\.so(?:\.\d+)*|(?:\.\d+)*\.dylib)$`)

func libraryName(path string) string {
	if match := libraryFile.FindStringSubmatch(filepath.Base(path)); match != nil {
		return match[1]
	}
	return ""
}

// inputs returns the files that each product is made from, with a library under its product's name.
func (steps linkSteps) inputs() linkInputs {
	libraries := map[string][]string{}
	for _, product := range slices.Sorted(maps.Keys(steps)) {
		if name := libraryName(product); name != "" {
			libraries[name] = append(libraries[name], product)
		}
	}
	inputs := linkInputs{}
	for product, step := range steps {
		inputs[product] = nil
		paths, names, searched := step.operands()
		for _, path := range paths {
			// A shared library may be named by a link to it, with fewer numbers.
			if _, isProduct := steps[path]; !isProduct {
				path = cmp.Or(firstIn(libraries[libraryName(path)], filepath.Dir(path)), path)
			}
			inputs.add(product, path)
		}
		for _, name := range names {
			found := firstIn(libraries[name], searched...)
			// The search path may come from the environment, or lead to where the library is installed.
			if found == "" && len(libraries[name]) == 1 {
				found = libraries[name][0]
			}
			inputs.add(product, found)
		}
	}
	return inputs
}

// firstIn returns the file that lies in the earliest of some directories, or "".
func firstIn(paths []string, dirs ...string) string {
	for _, dir := range dirs {
		if i := slices.IndexFunc(paths, func(path string) bool { return filepath.Dir(path) == dir }); i >= 0 {
			return paths[i]
		}
	}
	return ""
}

// operands returns the words that may be files, the libraries named by -l, and the directories named by -L.
func (s linkStep) operands() (paths, names, searched []string) {
	var words []string
	for _, word := range s.words {
		if passed, ok := strings.CutPrefix(word, "-Wl,"); !ok {
			words = append(words, word)
		} else if !strings.Contains(passed, "soname") {
			words = append(words, strings.Split(passed, ",")...)
		}
	}
	for i := 0; i < len(words); i++ {
		word := words[i]
		if (word == "-l" || word == "-L") && i+1 < len(words) {
			i++
			word += words[i]
		}
		switch {
		case strings.HasPrefix(word, "-l:"):
			names = append(names, libraryName(word[len("-l:"):]))
		case strings.HasPrefix(word, "-l"):
			names = append(names, word[len("-l"):])
		case strings.HasPrefix(word, "-L"):
			searched = append(searched, files.Abs(s.dir, word[len("-L"):]))
		default:
			paths = append(paths, files.Abs(s.dir, word))
		}
	}
	return paths, names, searched
}
