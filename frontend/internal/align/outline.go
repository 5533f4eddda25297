package align

import (
	"crypto/sha256"
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
)

// Outline is what the preprocessor did, apart from the code in the user's files: which stretches it compiled,
// the macros in force in each, and the system code between them. It stays valid while the user's preprocessing
// directives and all other files are unchanged.
type Outline struct {
	Files []OutlinedFile
	Steps []Step
	// LastMacros holds the #define and #undef lines that follow the last step.
	LastMacros string
	// System holds the text of each System piece. Whoever keeps the outline fills it in.
	System        []string
	Counter       int // the uses of __COUNTER__
	UnifiedMemory bool
}

// OutlinedFile is one of the user's files.
type OutlinedFile struct {
	Spelt string
	// Editable says of each stretch whether it is known to be compiled whenever the file is read.
	Editable []bool
	// Signature is a hash of the directives and of the stretches that are not editable.
	Signature [sha256.Size]byte
}

// Step is some #define and #undef lines, and then either a System piece or a stretch.
type Step struct {
	Macros        string
	IsSystem      bool
	File, Stretch int
}

// draft is an Outline in the making.
type draft struct {
	steps   []Step
	macros  []byte
	sources []*source
	passes  map[*source]*passes
	own     map[string]bool // the macros that the user defined
	// cannotReplay says that the output may not show all that happened, as when pop_macro restores a macro.
	cannotReplay bool
}

// passes counts how often a file was read, and how often each of its stretches gave something.
type passes struct {
	index, total int
	byStretch    []int
}

func newDraft() draft { return draft{passes: map[*source]*passes{}, own: map[string]bool{}} }

func (d *draft) addInclusion(src *source) {
	if d.passes[src] == nil {
		d.passes[src] = &passes{index: len(d.sources), byStretch: make([]int, len(src.stretches))}
		d.sources = append(d.sources, src)
	}
	d.passes[src].total++
}

func (d *draft) addMacro(line, name string, own bool) {
	d.macros = append(append(d.macros, line...), '\n')
	if own && !strings.HasPrefix(name, "_") {
		d.own[name] = true
	}
	d.cannotReplay = d.cannotReplay || !own && d.own[name]
}

func (d *draft) addSystem() { d.addStep(Step{IsSystem: true}) }

func (d *draft) addStretch(src *source, index int) {
	d.passes[src].byStretch[index]++
	d.addStep(Step{File: d.passes[src].index, Stretch: index})
}

func (d *draft) addStep(step Step) {
	step.Macros, d.macros = string(d.macros), d.macros[:0]
	d.steps = append(d.steps, step)
}

func (d *draft) finish(counter int, unifiedMemory bool) *Outline {
	o := &Outline{Steps: d.steps, LastMacros: string(d.macros), Counter: counter, UnifiedMemory: unifiedMemory}
	for _, src := range d.sources {
		f := OutlinedFile{Spelt: src.spelt}
		for i, count := range d.passes[src].byStretch {
			f.Editable = append(f.Editable, count == d.passes[src].total)
			d.cannotReplay = d.cannotReplay || dependsOnCode(src.stretches[i].directive)
		}
		f.Signature = src.signature(f.Editable)
		o.Files = append(o.Files, f)
	}
	if d.cannotReplay {
		return nil
	}
	return o
}

// dependsOnCode reports whether a directive's effect is hidden, or can change when only code does.
func dependsOnCode(directive lex.Tokens) bool {
	return directive.At(1) != "define" && slices.ContainsFunc(directive, func(t lex.Token) bool {
		return t.Text == "pop_macro" || t.Text == "poison" || t.Text == "embed" || t.Text == "__LINE__" || t.Text == "__COUNTER__"
	})
}

func (src *source) signature(editable []bool) [sha256.Size]byte {
	var text []byte
	add := func(tokens lex.Tokens) {
		for _, t := range tokens {
			if t.Spaced && !t.First {
				text = append(text, ' ')
			}
			text = append(text, t.Text...)
		}
		text = append(text, '\n')
	}
	for i, s := range src.stretches {
		if add(s.directive); !editable[i] {
			add(s.tokens)
		}
	}
	return sha256.Sum256(text)
}

// Replay returns the unit that Read would give for the user's files as they are now, if it can be
// sure of that. The caller vouches that no other file has changed.
func (o *Outline) Replay(open Opener) (*Unit, bool) {
	s := newState()
	unit := &Unit{UnifiedMemory: o.UnifiedMemory, final: s}
	sources := make([]*source, len(o.Files))
	for i, f := range o.Files {
		file, err := open(f.Spelt)
		if err != nil || file == nil || file.EndsInComment() {
			return nil, false
		}
		sources[i] = unit.addSource(s, f.Spelt, file)
		if len(sources[i].stretches) != len(f.Editable) || sources[i].signature(f.Editable) != f.Signature {
			return nil, false
		}
	}
	system := o.System
	for _, step := range o.Steps {
		s.applyMacroLines(step.Macros)
		if step.IsSystem {
			unit.Pieces, system = append(unit.Pieces, Piece{Kind: System, Text: system[0]}), system[1:]
			continue
		}
		s.spelt = sources[step.File].spelt
		pieces := s.expandOpenACC(s.predict(sources[step.File].stretches[step.Stretch].tokens))
		if s.inexact || len(pieces) == 0 {
			return nil, false
		}
		unit.Pieces = append(unit.Pieces, pieces...)
	}
	s.applyMacroLines(o.LastMacros)
	// System headers may have counted too, in which case only the same number of uses was checked.
	return unit, s.counter == o.Counter
}
