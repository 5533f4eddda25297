package enginetest

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/frontend"
	"omplint/internal/frontendtest"
	"omplint/internal/ir"
	"omplint/internal/link"
	"omplint/internal/model"
)

// Main is the whole of TestMain for a package that calls Load.
func Main(m *testing.M) { frontendtest.Main(m) }

// Source is a small program.
type Source struct {
	// Text is C++. A function named see has a model, so that its calls can go to a Probe.
	Text string
	// Models is the text of a file of models, which add to the built-in ones.
	Models string
	// Traits is as for flow.New. It may be nil if the text has no directive.
	Traits func(*ir.Directive) flow.Traits
}

// Load returns the machine of a program, and the state in which no function has been entered yet.
func Load(t testing.TB, source Source) (*machine.Machine, *machine.State) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "program.cpp")
	unit, err := frontendtest.Shared(t).Parse(t.Context(), frontend.Command{File: path, Dir: dir}, frontend.Overlay{path: []byte(source.Text)})
	if err != nil {
		t.Fatal(err)
	}
	models, err := model.Standard().WithFile("models.toml", []byte(source.Models+Model("see", "")))
	if err != nil {
		t.Fatal(err)
	}
	return begin(link.Link([]*ir.Unit{unit}), models, source.Traits)
}

// Program returns a text that declares see, then some more, and then has a main with a body. If the
// declarations have no line break, the body starts on line 2.
func Program(declarations, body string) string {
	return "void see(...);\n" + declarations + " int main(int argc, char **argv) { " + body + "\n}\n"
}

// Model returns an entry of a file of models.
func Model(signature, does string) string {
	return "[[function]]\nname = " + strconv.Quote(signature) + "\ndoes = " + strconv.Quote(does) + "\n"
}

// Function returns the definition that has a name, or nil.
func Function(m *machine.Machine, name string) *ir.Function {
	for _, f := range m.Flow.Functions {
		if f.Callee.Name == name {
			return f
		}
	}
	return nil
}

// Probe is a library in which no call does anything. It keeps what each call of see was given.
type Probe struct{ Sights []Sight }

// Sight is a call of see on one path.
type Sight struct {
	*machine.State
	Args []sym.Value
}

// Call implements exec.Library.
func (p *Probe) Call(s *machine.State, call *machine.Call, _ *model.Function) []*machine.State {
	if call.Callee.Name == "see" {
		sight := Sight{State: s.Fork()}
		for _, arg := range call.Args {
			sight.Args = append(sight.Args, s.Facts.Simplify(arg.Value))
		}
		p.Sights = append(p.Sights, sight)
	}
	return []*machine.State{s}
}

// Constructed implements exec.Library.
func (*Probe) Constructed(*memory.Object) {}

// Spell describes each sight, and joins the descriptions with "; ".
func (p *Probe) Spell(describe func(Sight) string) string {
	var all []string
	for _, sight := range p.Sights {
		all = append(all, describe(sight))
	}
	return strings.Join(all, "; ")
}

// Numbers spells the arguments of each sight, with "?" for one that is no constant: "1 ?; 2 ?".
func (p *Probe) Numbers() string {
	return p.Spell(func(sight Sight) string {
		words := make([]string, len(sight.Args))
		for i, v := range sight.Args {
			if words[i] = "?"; v.IsConst() {
				words[i] = strconv.FormatInt(v.Const, 10)
			}
		}
		return strings.Join(words, " ")
	})
}
