package omp

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

func tokensOf(text string) lex.Tokens { return lex.NewFile("test.c", text).Tokens }

func mustParse(t *testing.T, text string) *Directive {
	t.Helper()
	d, err := Parse(tokensOf(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

func TestNames(t *testing.T) {
	for _, c := range []struct {
		text, name string
		form       Form
		leaves     int
	}{
		{"target teams distribute parallel for simd collapse(2)", "target teams distribute parallel for simd", Region, 6},
		{"target_enter_data map(to: x)", "target enter data", StandAlone, 1},
		{"target data map(x)", "target data", Region, 1},
		{"parallel masked taskloop", "parallel masked taskloop", Region, 3},
		{"for ordered", "for", Region, 1},
		{"ordered simd", "ordered", Region, 1},
		{"ordered doacross(sink: i - 1)", "ordered", StandAlone, 1},
		{"task_iteration depend(in: x)", "task iteration", Ignored, 0},
		{"declare target", "declare target", BeginDeclareTarget, 0},
		{"declare_target device_type(nohost)", "declare target", BeginDeclareTarget, 0},
		{"declare target link(x)", "declare target", DeclareTarget, 0},
		{"declare reduction(merge: T: omp_out += omp_in", "declare reduction", Ignored, 0},
		{"novelty (((", "", Ignored, 0},
	} {
		if d := mustParse(t, c.text); d.Name != c.name || d.Form != c.form || len(d.Constructs) != c.leaves {
			t.Errorf("%s: got %q of form %d with %v", c.text, d.Name, d.Form, d.Constructs)
		}
	}
}

func spell(c pragma.Clause) string {
	var parts []string
	for _, it := range c.Iterators {
		parts = append(parts, fmt.Sprintf("for %s=%s..%s by %s", it.Declaration, it.Begin, it.End, it.Step))
	}
	for _, item := range c.Items {
		text := item.Base.String()
		for _, length := range item.Shape {
			text += "*" + length.String()
		}
		for _, dim := range item.Dims {
			if dim.Subscript {
				text += fmt.Sprintf("<%s>", dim.Lower)
			} else {
				text += fmt.Sprintf("<%s|%s|%s>", dim.Lower, dim.Length, dim.Stride)
			}
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "; ") + c.Value.String()
}

var clauseCases = []struct {
	text     string
	head     ir.Clause
	operands string
}{
	{"target map(to)", ir.Clause{Kind: ir.Map}, "to"},
	{"target map(always close to: s.p[i][:n], q)", ir.Clause{Kind: ir.Map, MapType: ir.MapTo, Always: true}, "s.p<i><|n|>; q"},
	{"target map(tofrom, present, mapper(deep): v)", ir.Clause{Kind: ir.Map, MapType: ir.MapToFrom, Present: true, Mapper: "deep"}, "v"},
	{"target map(a[c ? 1 : 2 : n ? 3 : 4])", ir.Clause{Kind: ir.Map}, "a<c ? 1 : 2|n ? 3 : 4|>"},
	{"target map(ns::T<A, B>::x[ns::lo:ns::n])", ir.Clause{Kind: ir.Map}, "ns::T<A, B>::x<ns::lo|ns::n|>"},
	{"target map(*p[i], (*q)[:2], (r[1:2]))", ir.Clause{Kind: ir.Map}, "*p[i]; (*q)<|2|>; r<1|2|>"},
	{"target exit data map(storage: x)", ir.Clause{Kind: ir.Map, MapType: ir.MapRelease}, "x"},
	{"target map(self, storage: x)", ir.Clause{Kind: ir.Map, MapType: ir.MapAlloc, Self: true}, "x"},
	{"target exit data map(delete, from: x)", ir.Clause{Kind: ir.Map, MapType: ir.MapFrom, Always: true}, "x"},
	{"target update to(a[0::2], b[::3], s[0:n].x)", ir.Clause{Kind: ir.To}, "a<0||2>; b<||3>; s<0|n|>"},
	{"target update from(([n][m])p, (([n][m])q)[1][:m])", ir.Clause{Kind: ir.From}, "p*n*m<|n|>; q*n*m<1><|m|>"},
	{"task depend(iterator(int i = 0:n:2), inout: v[i])", ir.Clause{Kind: ir.Depend, Dependence: ir.DependOut}, "for int i=0..n by 2; v<i>"},
	{"task depend(out: omp_all_memory)", ir.Clause{Kind: ir.Depend, Dependence: ir.DependOut, AllMemory: true}, ""},
	{"ordered depend(sink: i - 1, j)", ir.Clause{Kind: ir.Depend}, ""},
	{"target data if(target data: n > 1)", ir.Clause{Kind: ir.If, Applies: ir.TargetData}, "n > 1"},
	{"target if(a ? b : c)", ir.Clause{Kind: ir.If}, "a ? b : c"},
	{"target device(ancestor: 1)", ir.Clause{Kind: ir.Device, Ancestor: true}, "1"},
	{"target nowait", ir.Clause{Kind: ir.Nowait}, ""},
	{"teams num_teams(2 : n)", ir.Clause{Kind: ir.NumTeams}, "n"},
	{"target defaultmap(to: pointer)", ir.Clause{Kind: ir.Defaultmap, Behavior: ir.BehaveMap, MapType: ir.MapTo, Category: ir.Pointers}, ""},
	{"parallel default(firstprivate)", ir.Clause{Kind: ir.Default, Behavior: ir.BehaveFirstprivate}, ""},
	{"for reduction(task, std::plus: h[:4])", ir.Clause{Kind: ir.Reduction}, "h<|4|>"},
	{"simd linear(val(i, j): 2)", ir.Clause{Kind: ir.Linear}, "i; j"},
	{"teams allocate(align(8), allocator(omp_pteam_mem_alloc): t)", ir.Clause{Kind: ir.Allocate, Allocator: "omp_pteam_mem_alloc"}, "t"},
	{"depobj(o[i]) update(in)", ir.Clause{Kind: ir.DepobjHandle}, "o<i>"},
	{"for schedule(static, 4)", ir.Clause{Argument: "static, 4"}, ""},
	{"for collapse(N + 1)", ir.Clause{Kind: ir.Collapse}, "N + 1"},
	{"simd safelen(8)", ir.Clause{Kind: ir.Safelen}, "8"},
}

func TestClauses(t *testing.T) {
	for _, c := range clauseCases {
		got := mustParse(t, c.text).Clauses[0]
		head := got.Head
		head.Name, head.Span, head.TypeSpan = "", ir.Span{}, ir.Span{}
		if fmt.Sprint(head) != fmt.Sprint(c.head) || spell(got) != c.operands {
			t.Errorf("%s: got %+v with %q", c.text, head, spell(got))
		}
	}
}

func TestErrorsPointAtTheFault(t *testing.T) {
	for text, col := range map[string]int32{
		"target map(to: a":                 11,
		"target map(to: )":                 8,
		"target map(to: a,, b)":            8,
		"target map(fro: a)":               12,
		"target map(a[])":                  13,
		"task depend(iterator(i), in: a)":  13,
		"declare mapper map(v)":            1,
		"target update to(a[1:2:3:4]) ;;;": 19,
	} {
		_, err := Parse(tokensOf(text))
		if fault, ok := errors.AsType[*pragma.Error](err); !ok || fault.Span.Col != col {
			t.Errorf("%s: got %v, want an error at column %d", text, err, col)
		}
	}
}

func TestChoicesGoByScore(t *testing.T) {
	choices, err := mustParse(t, `metadirective otherwise(simd) when(device={arch("nvptx")}: teams) `+
		`when(user={condition(score(5): n > 1)}, device={kind(host)}: parallel)`).Choices()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range choices {
		got = append(got, fmt.Sprintf("%s%v %s", c.Directive.Name, c.Contexts, c.Condition.String()))
	}
	want := []string{"parallel[on host] n > 1", "teams[on device elsewhere] ", "simd[] "}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range clauseCases {
		f.Add(c.text)
	}
	f.Add("metadirective when(user={condition(score(1): x)}: target map(a[:n])) default()")
	f.Add("declare variant(f) match(device={kind(gpu)}) adjust_args(need_device_ptr: p)")
	f.Add("[[using omp: sequence(directive(declare mapper(m: T v) map(v)))]]")
	f.Fuzz(func(t *testing.T, text string) {
		tokens := tokensOf(text)
		if attribute, ok := ReadAttribute(tokens); ok {
			tokens = attribute.Directives[0]
		}
		IsOffload(tokens)
		d, err := Parse(tokens)
		if err == nil {
			d.Match()
			d.Mapper()
			d.DevicePointers()
			Names(d.Argument)
			_, err = d.Choices()
		}
		if fault, ok := errors.AsType[*pragma.Error](err); err != nil && (!ok || !fault.Span.IsValid()) {
			t.Fatalf("the error %v has no place", err)
		} else if err != nil {
			return
		}
		for _, c := range d.Clauses {
			for _, item := range c.Items {
				if len(item.Base) == 0 || !item.Tokens.Span().IsValid() {
					t.Fatalf("the item %q has no variable", item.Tokens)
				}
			}
		}
	})
}
