package generate

import "strings"

// A parameter is one thing that a function takes, as it is declared and as a call passes it.
type parameter struct{ declaration, argument string }

// named is a parameter that has the same name in the caller. Its type ends with a space, * or &.
func named(typeText, name string) parameter { return parameter{typeText + name, name} }

func joinParameters(list []parameter) (declarations, arguments string) {
	var declared, passed []string
	for _, p := range list {
		declared, passed = append(declared, p.declaration), append(passed, p.argument)
	}
	return strings.Join(declared, ", "), strings.Join(passed, ", ")
}

// arrayParameters lists the mesh, if it is used, and each array outside it.
func (w *printer) arrayParameters(u uses, outside func(variable) parameter) []parameter {
	var list []parameter
	if w.usesMesh(u) {
		list = append(list, w.meshParameter())
	}
	for _, v := range u.variables {
		if !w.inMesh(v) {
			list = append(list, outside(v))
		}
	}
	return list
}

// inputParameters lists what a function needs of the command line, and the step that it tests.
func (w *printer) inputParameters(u uses) []parameter {
	var list []parameter
	for _, name := range w.scalars(u) {
		list = append(list, named("int ", name))
	}
	if u.related {
		list = append(list, w.wording.parameters...)
	}
	if u.step {
		list = append(list, named("int ", "step"))
	}
	return list
}
