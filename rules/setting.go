package rules

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
	"omplint/internal/pass"
	"omplint/internal/source"
	"omplint/internal/toolchain"
	"omplint/rules/internal/edit"
)

var givenSetting = pass.Input[*setting]("setting", "the user's settings and text")

// A setting is what all rules share while they check one program.
type setting struct {
	Settings
	program *ir.Program
	named   toolchain.Toolchain
	texts   map[string]*edit.Text
	// definitions holds the functions of each file in the order of their places, once functionAt has run.
	definitions map[string][]*ir.Function
	// directives is the result of offloadDirectives, once that has run.
	directives map[string][]*ir.Directive
}

func newSetting(program *ir.Program, settings Settings) (*setting, error) {
	named, err := toolchain.Parse(settings.Toolchain)
	settings.Sources = cmp.Or(settings.Sources, &source.Files{})
	return &setting{Settings: settings, program: program, named: named, texts: map[string]*edit.Text{}}, err
}

func (s *setting) text(span ir.Span) *edit.Text {
	if s.texts[span.File] == nil {
		s.texts[span.File] = edit.NewText(span.File, s.Sources.File(span.File))
	}
	return s.texts[span.File]
}

// spelling returns the user's own text at span, or "" if there is none.
func (s *setting) spelling(span ir.Span) string {
	if !span.IsValid() {
		return ""
	}
	return s.text(span).Spelling(span)
}

// builds returns how the code at span is built: once for each unit that holds or includes it.
func (s *setting) builds(span ir.Span) []ir.Build {
	var builds []ir.Build
	for _, unit := range s.program.Units {
		if unit.Path == span.File || slices.Contains(unit.Includes, span.File) {
			builds = append(builds, unit.Build)
		}
	}
	return builds
}

// isBuiltFor reports whether any build of the code at span has the OpenACC flag of some compiler.
func (s *setting) isBuiltFor(compiler ir.OpenACCFlag, span ir.Span) bool {
	return slices.ContainsFunc(s.builds(span), func(b ir.Build) bool { return b.OpenACCCompiler() == compiler })
}

// toolchainAt returns what the code at span is built with. A name that is not known tells nothing.
func (s *setting) toolchainAt(span ir.Span) toolchain.Toolchain {
	found := s.named
	for _, build := range s.builds(span) {
		if found.Family == "" {
			found, _ = toolchain.Parse(build.Toolchain)
		}
	}
	return found
}

// function returns the function of a name whose definition is the last to start before span, or nil.
func (s *setting) function(name string, span ir.Span) *ir.Function {
	var found *ir.Function
	for _, unit := range s.program.Units {
		for _, f := range unit.Functions {
			if f.Callee.Name == name && f.Span.File == span.File && f.Span.Compare(span) <= 0 &&
				(found == nil || found.Span.Compare(f.Span) < 0) {
				found = f
			}
		}
	}
	return found
}

// hasDirectives reports whether the program offloads with directives.
func (s *setting) hasDirectives() bool {
	return slices.ContainsFunc(s.program.Units, (*ir.Unit).Offloads)
}
