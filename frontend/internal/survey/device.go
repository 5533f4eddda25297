package survey

import (
	"regexp"
	"slices"
	"sort"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// deviceMacro matches the macros that tell a device's pass over a file from the host's, which is the one that is read.
var deviceMacro = regexp.MustCompile(`^(__CUDA_ARCH_(_|SPECIFIC__|FAMILY_SPECIFIC__|FEAT_\w+)|__HIP_DEVICE_COMPILE__|__HIP_ARCH_\w+|` +
	`__(NVPTX|AMDGCN|AMDGPU|GFX\d+|gfx\w+)__|NV_IF_(ELSE_)?TARGET|NV_DISPATCH_TARGET)$`)

// DeviceText knows where a device compiles other text than the host does.
type DeviceText struct {
	files map[string]*lex.File
	// branches holds those whose conditional may go another way on a device.
	branches map[string][]*branch
	// differing holds the names of the macros, constants and types that may mean something else there.
	differing map[string]bool
}

// NewDeviceText returns nil, which is valid, for a unit that reads the same everywhere.
func NewDeviceText(unit *align.Unit) *DeviceText {
	d := &DeviceText{files: map[string]*lex.File{}, branches: map[string][]*branch{}, differing: map[string]bool{}}
	for _, file := range unit.Files {
		d.files[file.Path] = file
		for _, t := range file.Tokens {
			if len(t.Text) > 2 && (t.Text[:2] == "__" || t.Text[:2] == "NV") && deviceMacro.MatchString(t.Text) {
				d.differing[t.Text] = true
			}
		}
	}
	if len(d.differing) == 0 {
		return nil
	}
	for known := 0; known < len(d.differing); {
		known = len(d.differing)
		for _, file := range unit.Files {
			d.learn(file)
		}
	}
	return d
}

func (d *DeviceText) differs(t lex.Token) bool { return d.differing[t.Text] }

// learn finds the file's branches that depend on the differing names, and the names that these define.
func (d *DeviceText) learn(file *lex.File) {
	var found []*branch
	for _, first := range branchesOf(file) {
		if first.earlier != nil {
			continue
		}
		var chain []*branch
		for b := first; b != nil; b = b.later {
			chain = append(chain, b)
		}
		if slices.Contains(found, first.outer) || slices.ContainsFunc(chain, func(b *branch) bool { return slices.ContainsFunc(b.line, d.differs) }) {
			found = append(found, chain...)
		}
	}
	d.branches[file.Path] = found
	for _, b := range found {
		for _, name := range b.defines {
			d.differing[name] = true
		}
		if b.earlier == nil {
			continue
		}
		earlier := constantsIn(b.earlier.text(file))
		for _, name := range constantsIn(b.text(file)) {
			if slices.Contains(earlier, name) {
				d.differing[name] = true
			}
		}
	}
	for i, t := range file.Tokens {
		if t.StartsDirective() && file.Tokens.At(i+1) == "define" {
			if line := file.Tokens.Line(i); slices.ContainsFunc(line, d.differs) {
				d.differing[line.At(2)] = true
			}
		}
	}
}

// constantsIn returns the names that some text gives to constants and types.
func constantsIn(tokens lex.Tokens) (names []string) {
	until := ""
	for i, t := range tokens {
		switch t.Text {
		case "const", "constexpr", "using":
			until = "="
		case "typedef":
			until = ";"
		case "=", ";", "(", ")", "{":
			if t.Text == until {
				names = append(names, tokens.At(i-1))
			}
			until = ""
		}
	}
	return names
}

// lines returns a file's tokens from one line to another.
func lines(file *lex.File, first, last int32) lex.Tokens {
	from := func(line int32) int {
		return sort.Search(len(file.Tokens), func(i int) bool { return file.Tokens[i].Span.Line >= line })
	}
	return file.Tokens[from(first):max(from(first), from(last+1))]
}

func (b *branch) text(file *lex.File) lex.Tokens {
	return lines(file, b.line[len(b.line)-1].Span.Line+1, b.end-1)
}

// Hides reports whether a device may compile something else for a function, given its own name and
// its text from there on.
func (d *DeviceText) Hides(name string, text ir.Span) bool {
	if d == nil || d.files[text.File] == nil {
		return false
	}
	file := d.files[text.File]
	for _, t := range lines(file, text.Line, text.EndLine) {
		// What precedes the name is mostly a macro for __device__.
		if d.differs(t) && (t.Span.Line > text.Line || t.Span.Col >= text.Col) {
			return true
		}
	}
	branches := d.branches[text.File]
	holds := func(b *branch) bool { return b.line[0].Span.Line < text.Line && text.Line < b.end }
	definesToo := func(b *branch) bool {
		return !holds(b) && slices.ContainsFunc(b.text(file), func(t lex.Token) bool { return t.Text == name })
	}
	return slices.ContainsFunc(branches, holds) && slices.ContainsFunc(branches, definesToo)
}
