package acc

import (
	"errors"
	"fmt"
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
		offload    bool
	}{
		{"parallel loop gang vector", "parallel loop", Region, true},
		{"serial", "serial", Region, true},
		{"kernels loop independent", "kernels loop", Region, true},
		{"loop tile(*, 2)", "loop", Region, false},
		{"atomic update", "atomic", Region, false},
		{"data default(present)", "data", Region, true},
		{"host_data use_device(p) if_present", "host_data", Region, true},
		{"exit data delete(p);", "exit data", StandAlone, true},
		{"wait", "wait", StandAlone, false},
		{"shutdown", "shutdown", StandAlone, false},
		{"declare link(x)", "declare", Declare, true},
		{"routine(f) seq", "routine", Routine, true},
		{"init device_type(nvidia)", "init", Inert, false},
		{"cache(readonly: a[i:2])", "cache", Ignored, false},
		{"novelty (((", "", Ignored, false},
	} {
		if d := mustParse(t, c.text); d.Name != c.name || d.Form != c.form || IsOffload(tokensOf(c.text)) != c.offload {
			t.Errorf("%s: got %q of form %d", c.text, d.Name, d.Form)
		}
	}
}

// spell gives a clause's items or value.
func spell(c pragma.Clause) string {
	var items []string
	for _, item := range c.Items {
		text := item.Base.String()
		for _, dim := range item.Dims {
			text += fmt.Sprintf("<%s|%s>", dim.Lower, dim.Length)
		}
		items = append(items, text)
	}
	return strings.Join(items, "; ") + c.Value.String()
}

var clauseCases = []struct {
	text     string
	head     ir.Clause
	operands string
}{
	{"data present_or_copy(a[:n], m[0:n][0:k])", ir.Clause{Kind: ir.Map, MapType: ir.MapToFrom}, "a<|n>; m<0|n><0|k>"},
	{"data pcopyin(readonly: s.p[1:n])", ir.Clause{Kind: ir.Map, MapType: ir.MapTo}, "s.p<1|n>"},
	{"data copyin(readonly, zero)", ir.Clause{Kind: ir.Map, MapType: ir.MapTo}, "readonly; zero"},
	{"data copyout(zero, alwaysout: x)", ir.Clause{Kind: ir.Map, MapType: ir.MapFrom, Zero: true, Always: true}, "x"},
	{"data copy(always, capture: ns::x)", ir.Clause{Kind: ir.Map, MapType: ir.MapToFrom, Always: true}, "ns::x"},
	{"data no_create(x)", ir.Clause{Kind: ir.Map, MapType: ir.MapAlloc, NoCreate: true}, "x"},
	{"kernels present(this, this[0:1], this->p)", ir.Clause{Kind: ir.Map, MapType: ir.MapAlloc, Present: true}, "*this; this<0|1>; this->p"},
	{"parallel deviceptr(this)", ir.Clause{Kind: ir.IsDevicePtr}, "this"},
	{"exit data delete(x)", ir.Clause{Kind: ir.Map, MapType: ir.MapRelease}, "x"},
	{"exit data detach(s.p)", ir.Clause{Kind: ir.DetachPointer}, "s.p"},
	{"update host(x)", ir.Clause{Kind: ir.From}, "x"},
	{"update self(x)", ir.Clause{Kind: ir.From}, "x"},
	{"update, device(x)", ir.Clause{Kind: ir.To}, "x"},
	{"parallel self", ir.Clause{Kind: ir.OnSelf}, ""},
	{"serial self(n < 2)", ir.Clause{Kind: ir.OnSelf}, "n < 2"},
	{"parallel if(a ? b : c)", ir.Clause{Kind: ir.If}, "a ? b : c"},
	{"parallel num_gangs(a + 1, 2)", ir.Clause{Kind: ir.NumTeams}, "(a + 1)* ( 2)"},
	{"parallel default(present)", ir.Clause{Kind: ir.Default, Behavior: ir.BehavePresent}, ""},
	{"parallel default(none)", ir.Clause{Kind: ir.Default}, ""},
	{"loop reduction(&&: ok, h[:4])", ir.Clause{Kind: ir.Reduction}, "ok; h<|4>"},
	{"set device_type(host)", ir.Clause{Kind: ir.DeviceType}, "1"},
	{"set device_type(acc_device_nvidia)", ir.Clause{Kind: ir.DeviceType}, "0"},
	{"set default_async(q)", ir.Clause{Kind: ir.DefaultAsync}, "q"},
	{"parallel novel(a b c)", ir.Clause{Argument: "a b c"}, ""},
	{"loop collapse(force: 3)", ir.Clause{Kind: ir.Collapse}, "3"},
	{"loop tile(8, *)", ir.Clause{Kind: ir.Collapse}, "2"},
	{"parallel vector_length(32)", ir.Clause{Kind: ir.VectorLength}, "32"},
}

func TestClauses(t *testing.T) {
	for _, c := range clauseCases {
		got := mustParse(t, c.text).Clauses[0]
		head := got.Head
		head.Name, head.Span = "", ir.Span{}
		if fmt.Sprint(head) != fmt.Sprint(c.head) || spell(got) != c.operands {
			t.Errorf("%s: got %+v with %q", c.text, head, spell(got))
		}
	}
}

var queueCases = map[string]string{
	"wait":                                       "wait()",
	"wait(1, q) async":                           "wait(1) wait(q) async()",
	"wait(devnum: d: queues: 1, 2)":              "devnum(d) wait(1) wait(2)",
	"wait(devnum: c ? 0 : 1 : q)":                "devnum(c ? 0 : 1) wait(q)",
	"wait(devnum: 0)":                            "devnum(0) wait()",
	"wait(queues, devnum)":                       "wait(queues) wait(devnum)",
	"update self(x) wait(queues: 3), if_present": "self(x) wait(3) if_present()",
	"data copy() create(x)":                      "create(x)",

	"parallel async(1) device_type(nvidia) async(2) device_type(*) async(3)": "async(2)",
	"parallel async(1) device_type(*) async(3) dtype(host, radeon) wait":     "async(1) wait()",
	"parallel async(1) device_type(host) async(2) device_type(*) async(3)":   "async(3)",
	"parallel async(1) device_type(multicore) async(2) copy(x)":              "async(1) copy(x)",
	"parallel device_type(host) num_workers(1) vector_length(1)":             "",
	"parallel vector_length(32) dtype(nvidia) vector_length(128)":            "vector_length(128)",
	"loop collapse(2) device_type(host) collapse(1) tile(4, 4)":              "collapse(2)",
	"set device_type(host) device_num(1)":                                    "device_type(1) device_num(1)",
}

func TestQueuesAndDeviceTypes(t *testing.T) {
	for text, want := range queueCases {
		var got []string
		for _, c := range mustParse(t, text).Clauses {
			got = append(got, c.Head.Name+"("+spell(c)+")")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestErrorsPointAtTheFault(t *testing.T) {
	for text, col := range map[string]int32{
		"data copy(a":              10,
		"data copy":                6,
		"data copy(zero: )":        6,
		"data copy(a,, b)":         6,
		"data copy(to: a)":         11,
		"data copy(a[])":           12,
		"data copy(a)) copyout(b)": 13,
		"update(a)":                8,
		"enter copyin(a)":          1,
		"wait(1,)":                 1,
		"wait(devnum:)":            1,
	} {
		_, err := Parse(tokensOf(text))
		if fault, ok := errors.AsType[*pragma.Error](err); !ok || fault.Span.Col != col {
			t.Errorf("%s: got %v, want an error at column %d", text, err, col)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range clauseCases {
		f.Add(c.text)
	}
	for text := range queueCases {
		f.Add(text)
	}
	f.Add(`routine(f) bind("g") dtype(nvidia) bind(h)`)
	f.Fuzz(func(t *testing.T, text string) {
		tokens := tokensOf(text)
		d, err := Parse(tokens)
		if fault, ok := errors.AsType[*pragma.Error](err); err != nil && (!ok || !fault.Span.IsValid()) {
			t.Fatalf("the error %v has no place", err)
		} else if err != nil {
			return
		}
		d.Bound()
		for _, c := range d.Clauses {
			for _, item := range c.Items {
				if len(item.Base) == 0 || !item.Tokens.Span().IsValid() {
					t.Fatalf("the item %q has no variable", item.Tokens)
				}
			}
		}
	})
}
