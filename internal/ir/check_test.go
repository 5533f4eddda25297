package ir

import (
	"strings"
	"testing"
)

// sample is "void f() { int x; if (x) x = r; }", with handles on its parts.
type sample struct {
	unit              *Unit
	x, register       *Local
	store             *Store
	entry, then, exit *Block
}

func newSample() sample {
	at := Span{File: "f.c", Line: 1, Col: 1}
	integer := &Type{Kind: Int, Name: "int", Size: 4}
	s := sample{x: &Local{Name: "x", Type: integer}, register: &Local{Index: 1, Type: integer, Register: true}}
	load := func(l *Local) Expr { return &Load{Addr: &LocalAddr{Local: l}, Type: integer, Span: at} }
	s.store = &Store{Addr: &LocalAddr{Local: s.x}, Value: load(s.register), Type: integer, Span: at}
	s.exit = &Block{Index: 2, Instrs: []Instr{&End{Local: s.x, Span: at}}, Exit: &Return{Span: at}}
	s.then = &Block{Index: 1, Instrs: []Instr{s.store}, Exit: &Jump{To: s.exit}}
	s.entry = &Block{Instrs: []Instr{&Begin{Local: s.x}}, Exit: &Branch{Cond: load(s.x), Then: s.then, Else: s.exit, Span: at}}
	s.unit = &Unit{Functions: []*Function{{
		Callee: &Callee{ID: "f", Name: "f", Result: &Type{Kind: Void}},
		Span:   at, Locals: []*Local{s.x, s.register}, Body: &Graph{Blocks: []*Block{s.entry, s.then, s.exit}},
	}}}
	return s
}

func TestCheck(t *testing.T) {
	if err := Check(newSample().unit); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(sample){
		"outlives the return":      func(s sample) { s.exit.Instrs = nil },
		"while it is not live":     func(s sample) { s.entry.Instrs = nil },
		"differ in which locals":   func(s sample) { s.then.Instrs = s.exit.Instrs },
		"begins while it is live":  func(s sample) { s.then.Instrs = s.entry.Instrs },
		"has no exit":              func(s sample) { s.then.Exit = nil },
		"cannot be reached":        func(s sample) { s.entry.Exit = s.then.Exit },
		"is not in its graph":      func(s sample) { s.then.Exit = &Jump{To: &Block{}} },
		"has no span":              func(s sample) { s.store.Span = Span{} },
		"not a scalar":             func(s sample) { s.store.Type = &Type{Kind: Opaque} },
		"is used as a value":       func(s sample) { s.store.Value = &LocalAddr{Local: s.register} },
		"another function's local": func(s sample) { s.store.Addr = &LocalAddr{Local: &Local{}} },
		"is not the unit's":        func(s sample) { s.store.Addr = &GlobalAddr{Global: &Global{}} },
		"an operand is missing":    func(s sample) { s.store.Value = &Binary{X: &Const{}} },
		"is not its own":           func(s sample) { s.unit.Functions = append(s.unit.Functions, s.unit.Functions[0]) },
	} {
		s := newSample()
		spoil(s)
		if err := Check(s.unit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}
