package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A factory makes one of several instances of a class template, of which one stands for the rest
// (see machine.Difference). Once that has been seen, its later calls do not build the rest at all.

// product is an object that an activation of a factory has constructed.
type product struct {
	factory     *point.Frame
	constructor *ir.Function
	object      *memory.Object
}

// buildsOtherInstance reports whether a call in a factory constructs another instance of a template of
// which another path has built one.
func (x *Interpreter) buildsOtherInstance(s *machine.State, f *ir.Function, call *machine.Call) bool {
	if x.Frame == nil || !x.Factories[x.Frame.Function] || !f.Callee.IsConstructor() {
		return false
	}
	o, _ := s.Resolve(call.Args[0].Value)
	if o == nil || o.Class != event.Heap {
		return false
	}
	x.products = slices.DeleteFunc(x.products, func(p product) bool { return p.factory.Depth >= x.Frame.Depth && p.factory != x.Frame })
	if slices.ContainsFunc(x.products, func(p product) bool {
		return p.factory == x.Frame && p.constructor != f && p.constructor.Span == f.Span && s.Content(p.object) == nil
	}) {
		return true
	}
	x.products = append(x.products, product{x.Frame, f, o})
	return false
}
