package generate

import (
	"fmt"
	"slices"
	"strings"
)

// meshType defines the struct.
func (w *printer) meshType(u uses) {
	var pointers []string
	for _, v := range w.members(u) {
		pointers = append(pointers, fmt.Sprintf("unsigned *%s;", v))
	}
	w.note(w.shape.layout.feature(), w.shape.access.feature(), w.shape.mapping.feature())
	if len(pointers) > 1 {
		w.note(severalPointers)
	}
	w.names = append(w.names, "mesh", "fields")
	all := strings.Join(pointers, " ")
	switch w.shape.layout {
	case pointersLast:
		w.line("struct mesh { int id; char name[6]; %s };", all)
	case pointersFirst:
		w.line("struct mesh { %s int id; double spacing[3]; };", all)
	case pointersBetween:
		w.line("struct mesh { int id; %s double time; };", strings.Join(slices.Insert(pointers, 1, "short ranks[2];"), " "))
	case onlyPointer:
		w.line("struct mesh { %s };", all)
	case nestedStruct:
		w.line("struct fields { int count; %s };", all)
		w.line("struct mesh { int id; struct fields grid; double time; };")
	}
}

// meshVariable declares m in main.
func (w *printer) meshVariable() {
	zeros := [...]string{C: "{0}", CPP: "{}"}[w.language]
	switch w.shape.access {
	case byAddress, byValue:
		w.line("struct mesh m = %s;", zeros)
	case byPointer:
		w.line("struct mesh storage = %s, *m = &storage;", zeros)
	case byReference:
		w.line("struct mesh storage = %s, &m = storage;", zeros)
	}
}

func (w *printer) meshIsPointer() bool {
	return w.shape.access == byPointer || w.shape.access == byAddress && w.inHelper
}

// meshParameter is how the current function passes the mesh on.
func (w *printer) meshParameter() parameter {
	p := named([...]string{byAddress: "struct mesh *", byPointer: "struct mesh *", byValue: "struct mesh ", byReference: "struct mesh &"}[w.shape.access], "m")
	if w.shape.access == byAddress && !w.inHelper {
		p.argument = "&m"
	}
	return p
}

// name is the expression for an array in the current function, or the list items that stand for the mesh.
func (w *printer) name(v variable) string {
	switch {
	case v == mesh:
		return w.meshItems()
	case !w.inMesh(v):
		return v.String()
	case w.shape.layout == nestedStruct:
		return w.meshMember("grid." + v.String())
	}
	return w.meshMember(v.String())
}

func (w *printer) meshMember(path string) string {
	if w.meshIsPointer() {
		return "m->" + path
	}
	return "m." + path
}

// meshItems lists the same members everywhere, since a mapped struct cannot gain any.
func (w *printer) meshItems() string {
	switch {
	case w.shape.mapping == pointerMembers && w.shape.layout == nestedStruct:
		return w.meshMember("grid") // Clang 22 puts two listed members of an inner struct into separate blocks
	case w.shape.mapping == pointerMembers:
		var names []string
		for _, v := range w.members(w.uses(w.main)) {
			names = append(names, w.name(v))
		}
		return strings.Join(names, ", ")
	case w.meshIsPointer():
		return "m[0:1]"
	}
	return "m"
}

// namesMembers holds for a kernel that uses m, and not local copies of its pointers. Without a deep
// copy, m is mapped implicitly and the listed sections attach to it. That does not hold for what a
// pointer m points to.
func (w *printer) namesMembers(s *stmt) bool {
	unlisted := func(v variable) bool { return w.inMesh(v) && s.item(v) == nil }
	return w.shape.deepCopy() || w.shape.mapping == memberSections && !w.meshIsPointer() && !slices.ContainsFunc(s.operands(), unlisted)
}

// kernelItems keeps a kernel from mapping the whole mesh implicitly where only its pointers are present.
func (w *printer) kernelItems(s *stmt) []item {
	if w.shape.mapping == pointerMembers && s.item(mesh) == nil && slices.ContainsFunc(s.operands(), w.inMesh) {
		return append([]item{{variable: mesh, kind: to}}, s.items...)
	}
	return s.items
}
