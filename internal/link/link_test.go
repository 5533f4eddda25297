package link

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"omplint/internal/ir"
)

// unit builds a unit from "path word...", where a word is a function that it defines, "f@header"
// one that a header defines, "-f" a static one, ">f" one that it calls, "$v" a global that it
// defines, ">$v" one that it uses, "#h" a header that it includes, "omp" an offload directive, and "cuda" its dialect.
func unit(description string) *ir.Unit {
	words := strings.Fields(description)
	u := &ir.Unit{Path: "/" + words[0]}
	calls := &ir.Block{Exit: &ir.Return{}}
	u.Functions = []*ir.Function{{Callee: &ir.Callee{ID: ir.ID(u.Path)}, Internal: true, Body: &ir.Graph{Blocks: []*ir.Block{calls}}}}
	for _, word := range words[1:] {
		name, file, inHeader := strings.Cut(strings.TrimLeft(word, "->$"), "@")
		if !inHeader {
			file = u.Path
		}
		id, place := ir.ID(name), ir.Span{File: file, Line: 1}
		switch {
		case word[0] == '#':
			u.Includes = append(u.Includes, "/"+word[1:])
		case word == "cuda":
			u.Build.Dialect = ir.CUDA
		case word == "omp":
			u.Pragmas = append(u.Pragmas, ir.Pragma{Offload: true})
		case strings.Contains(word, "$"):
			u.Globals = append(u.Globals, &ir.Global{ID: id, Span: place, Defined: word[0] == '$'})
		case word[0] == '>':
			calls.Instrs = append(calls.Instrs, &ir.Call{Callee: &ir.Callee{ID: id}})
		default:
			f := &ir.Function{Callee: &ir.Callee{ID: id}, Span: place, Body: &ir.Graph{}, Internal: word[0] == '-'}
			if name == "main" {
				f.Role = ir.Main
			}
			u.Functions = append(u.Functions, f)
		}
	}
	return u
}

func describe(programs []*ir.Program) string {
	var parts []string
	for _, p := range programs {
		var paths []string
		for _, u := range p.Units {
			paths = append(paths, u.Path[1:])
		}
		parts = append(parts, strings.Join(paths, " "))
	}
	return strings.Join(parts, " | ")
}

func TestPrograms(t *testing.T) {
	for name, test := range map[string]struct{ units, want string }{
		"calls and globals lead on":  {"m main >f, a f >$v, b $v, c g", "a b m | c"},
		"two mains share a file":     {"m1 main >f, m2 main >f, lib f", "lib m1 | lib m2"},
		"a main never joins":         {"m1 main >f, m2 main f", "m1 | m2"},
		"a name is never twice":      {"m main g >f, a f g", "m | a"},
		"a global is never twice":    {"m main $v >f, a f $v", "m | a"},
		"inline code is shared":      {"m main g@h >f, a f g@h", "a m"},
		"statics do not link":        {"m main >f, a -f", "m | a"},
		"the nearest definer wins":   {"x/m main >f, x/a f, y/m main >f, y/a f", "x/a x/m | y/a y/m"},
		"equal rivals stay apart":    {"m main >f, x/a f, y/a f", "m | x/a | y/a"},
		"copies of one are no rival": {"m main >f, a f@h, b f@h", "a m | b"},
		"a sure name rules one out":  {"m main >f >g, x/a f g, y/a f", "m x/a | y/a"},
		"one back end as a whole":    {"m main >g >f, cpu/a f, cpu/b g, gpu/a f omp, gpu/b g", "gpu/a gpu/b m | cpu/a | cpu/b"},
		"kernels outrank plain code": {"m main >f, x/a f, y/a f cuda", "m y/a | x/a"},
		"directives outrank kernels": {"m main >f, x/a f omp, y/a f cuda", "m x/a | y/a"},
		"clients form one library":   {"a f, b g >f, c h >f, d i", "a b c | d"},
		"rival clients form two":     {"a f, b g >f, c g >f", "a b | a c"},
		"a header makes one library": {"a f #h, b g #h #i, c j #i, d k", "a b c | d"},
		"rivals share no library":    {"a f #h, b f #h", "a | b"},
		"a rival that offloads":      {"a f #h, b f omp #h, c g #h", "a c | b c"},
		"a rival that does not":      {"a f omp #h, b f #h, c g #h", "a c | b"},
		"leftovers are no library":   {"m main #h, a f #h, b g #h", "m | a | b"},
	} {
		t.Run(name, func(t *testing.T) {
			var units []*ir.Unit
			for description := range strings.SplitSeq(test.units, ",") {
				units = append(units, unit(description))
			}
			random := rand.New(rand.NewPCG(1, 2))
			for range 10 {
				if got := describe(Programs(units)); got != test.want {
					t.Fatalf("got %q, want %q", got, test.want)
				}
				random.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
			}
		})
	}
}

func TestOneFileUnderTwoSetsOfFlags(t *testing.T) {
	for name, test := range map[string]struct{ first, second, want string }{
		"links if its names differ":     {"a f", "a g", "a a m"},
		"stays apart if it repeats one": {"a f h", "a g h", "a m | a"},
		"stays apart with no own name":  {"a f", "a g@h", "a m | a"},
	} {
		if got := describe(Programs([]*ir.Unit{unit("m main >f >g"), unit(test.first), unit(test.second)})); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestLinkTakesTheDefinitionAndAnyLinkage(t *testing.T) {
	user, definer := unit("a main >$v"), unit("b $v")
	user.Globals[0].Linkage = ir.DeclareLink
	p := Link([]*ir.Unit{user, definer})
	if v := p.Globals["v"]; !v.Defined || v.Linkage != ir.DeclareLink || v.Span.File != "/b" {
		t.Errorf("got %+v", v)
	}
	if definer.Globals[0].Linkage != ir.HostOnly {
		t.Error("linking changed a unit")
	}
	if !slices.Contains(user.Functions, p.Main) {
		t.Error("main is missing")
	}
}

func TestSparesOnlySupplyWhatIsMissing(t *testing.T) {
	for name, test := range map[string]struct{ units, spares, want string }{
		"a missing name, and what that needs": {"m main >f, a h", "s f >g >h, t g, u k", "[[0 2 1 3]]"},
		"no rival of a unit":                  {"m main >f, a f", "s f omp", "[[0 1]]"},
		"none that defines a name again":      {"m main >g >f, a f", "s g f", "[[0 1]]"},
		"no program of their own":             {"a f", "s main >f, t >f", "[[0]]"},
	} {
		summaries := func(units string) (all []*Summary) {
			for description := range strings.SplitSeq(units, ",") {
				all = append(all, new(Symbols(unit(description))))
			}
			return all
		}
		if got := fmt.Sprint(new(Table).Partition(summaries(test.units), summaries(test.spares)...)); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestDeviceVariablesOfOneNameStayApart(t *testing.T) {
	units := []*ir.Unit{unit("a main $v >f"), unit("b $v f")}
	for _, u := range units {
		u.Globals[0].Space = ir.ConstantMemory
		u.Functions[0].Body.Blocks[0].Instrs = append(u.Functions[0].Body.Blocks[0].Instrs,
			&ir.Call{Args: []ir.Arg{{Value: &ir.GlobalAddr{Global: u.Globals[0]}}}})
	}
	programs := Programs(units)
	if describe(programs) != "a b" {
		t.Fatalf("got %s", describe(programs))
	}
	var used []ir.ID
	for _, u := range programs[0].Units {
		u.Functions[0].Body.Exprs(func(e ir.Expr) {
			if addr, ok := e.(*ir.GlobalAddr); ok && programs[0].Globals[addr.Global.ID] == addr.Global {
				used = append(used, addr.Global.ID)
			}
		})
	}
	if fmt.Sprint(used) != "[v v@/b]" || units[1].Globals[0].ID != "v" {
		t.Errorf("the units use %v, and the original has %s", used, units[1].Globals[0].ID)
	}
}
