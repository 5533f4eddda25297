package ir_test

import (
	"testing"

	"omplint/internal/ir"
)

func variable(name string) ir.Expr { return &ir.LocalAddr{Local: &ir.Local{Name: name}} }

func pointerIn(addr ir.Expr) *ir.Load { return &ir.Load{Addr: addr, Type: &ir.Type{Kind: ir.Pointer}} }

func member(base ir.Expr, name string) ir.Expr { return &ir.Member{Base: base, Name: name} }

func element(base ir.Expr) ir.Expr {
	return &ir.Index{Base: base, Index: &ir.Load{Addr: variable("i")}, Step: &ir.Const{Value: 8}}
}

func TestSpellNamesTheStorageAndLeavesOutSubscripts(t *testing.T) {
	reference := &ir.Load{Addr: variable("r"), Type: &ir.Type{Kind: ir.Pointer, Reference: true}}
	for _, c := range []struct {
		source string
		addr   ir.Expr
		want   string
	}{
		{"x", variable("x"), "x"},
		{"g", &ir.GlobalAddr{Global: &ir.Global{Name: "g"}}, "g"},
		{"p[i]", element(pointerIn(variable("p"))), "p"},
		{"s.in.f", member(member(variable("s"), "in"), "f"), "s.in.f"},
		{"r.f", member(reference, "f"), "r.f"},
		{"grid->u[i]", element(pointerIn(member(pointerIn(variable("grid")), "u"))), "grid->u"},
		{"this->u", member(pointerIn(variable("this")), "u"), "u"},
		{"a[i].f", member(element(variable("a")), "f"), "a"},
		{"(Base &)s", member(variable("s"), ""), "s"},
		{"make().f", member(variable(""), "f"), "f"},
		{"0", &ir.Const{}, ""},
		{"nothing", nil, ""},
	} {
		if got := ir.Spell(c.addr); got != c.want {
			t.Errorf("%s is spelt %q, want %q", c.source, got, c.want)
		}
	}
}

func TestPointerOfIsTheLastPointerThatIsFollowed(t *testing.T) {
	p := pointerIn(variable("p"))
	u := pointerIn(member(p, "u"))
	for _, c := range []struct {
		source string
		addr   ir.Expr
		want   *ir.Load
	}{
		{"*p", p, p},
		{"p[i].f", member(element(p), "f"), p},
		{"p->u[i]", element(u), u},
		{"s.a[i]", element(member(variable("s"), "a")), nil},
		{"nothing", nil, nil},
	} {
		if got := ir.PointerOf(c.addr); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.source, got, c.want)
		}
	}
}
