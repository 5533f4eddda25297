package omp

import (
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

// Names returns the variables or functions in a declarative directive's list, without modifiers
// and sections.
func Names(list lex.Tokens) []lex.Tokens {
	_, list = pragma.CutColon(list)
	var names []lex.Tokens
	for _, tokens := range pragma.SplitList(list) {
		if item, err := pragma.ParseItem(tokens); err == nil {
			names = append(names, item.Base)
		}
	}
	return names
}

// Mapper returns a declare mapper directive's name, empty for the default mapper, and the
// declaration of its variable.
func (d *Directive) Mapper() (name string, variable lex.Tokens) {
	identifier, variable := pragma.CutColon(d.Argument)
	if name = identifier.String(); name == "default" {
		name = ""
	}
	return name, variable
}

// Match returns the selector of a directive that declares variants.
func (d *Directive) Match() Selector {
	if match := d.Find("match"); match != nil {
		return parseSelector(match.Argument)
	}
	return Selector{Contexts: []ir.Context{ir.Elsewhere}}
}

// DevicePointers returns the parameters that a variant takes as device pointers.
func (d *Directive) DevicePointers() []string {
	var params []string
	for _, c := range d.Clauses {
		if how, list := pragma.CutColon(c.Argument); c.Head.Name == "adjust_args" && (how.HasPrefix("need_device_ptr") || how.HasPrefix("need_device_addr")) {
			for _, param := range pragma.SplitList(list) {
				params = append(params, param.String())
			}
		}
	}
	return params
}

// HostOnly reports whether a declare target directive has device_type(host).
func (d *Directive) HostOnly() bool {
	c := d.Find("device_type")
	return c != nil && c.Argument.HasPrefix("host")
}

// RequiresUnifiedMemory reports whether the directive makes host pointers valid on devices.
func (d *Directive) RequiresUnifiedMemory() bool {
	for _, name := range []string{"unified_shared_memory", "self_maps"} {
		if c := d.Find(name); d.Form == Requires && c != nil && c.Argument.String() != "0" && c.Argument.String() != "false" {
			return true
		}
	}
	return false
}
