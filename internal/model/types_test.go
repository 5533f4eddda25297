package model

import "omplint/internal/ir"

func integer() *ir.Type { return &ir.Type{Kind: ir.Int, Name: "int", Size: 4} }

func pointerTo(t *ir.Type) *ir.Type { return &ir.Type{Kind: ir.Pointer, Size: 8, Elem: t} }

func referenceTo(t *ir.Type, suffix string) *ir.Type {
	return &ir.Type{Kind: ir.Pointer, Name: t.Name + " " + suffix, Size: 8, Reference: true, Elem: t}
}

func constant(t *ir.Type) *ir.Type {
	copied := *t
	copied.Const = true
	return &copied
}

func class(name string, args ...*ir.Type) *ir.Type {
	return &ir.Type{Kind: ir.Struct, Name: name, Size: 24, Record: &ir.Record{Name: name, TemplateArgs: args}}
}

func function(name string, params ...*ir.Type) *ir.Callee {
	return &ir.Callee{Name: name, Params: params, Result: integer()}
}

func method(owner *ir.Type, name string, params ...*ir.Type) *ir.Callee {
	f := function(owner.Name+"::"+name, append([]*ir.Type{pointerTo(owner)}, params...)...)
	f.Method = true
	return f
}

// ofArity returns a function with count parameters of type int *.
func ofArity(name string, count int) *ir.Callee {
	f := function(name)
	for range count {
		f.Params = append(f.Params, pointerTo(integer()))
	}
	return f
}
