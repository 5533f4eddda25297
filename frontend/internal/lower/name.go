package lower

import (
	"fmt"
	"path/filepath"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// id returns a declaration's ID, and must be called only once for each. The ID is its USR, made private to
// the unit where other units could not agree on it: a USR that names the file holds an offset in this unit's
// text, and Clang gives some distinct instantiations the same USR.
func (u *unit) id(decl clang.Cursor) ir.ID { return u.idOf(decl, "") }

func (u *unit) idOf(decl clang.Cursor, suffix ir.ID) ir.ID {
	id := ir.ID(decl.USR())
	sharedAsC := decl.Kind().IsRecord() && !u.src.CPlusPlus
	if id == "" || !sharedAsC && !decl.IsExternal() || strings.Contains(string(id), filepath.Base(u.src.Name)) {
		id = u.privateID(string(id))
	}
	id += suffix
	if u.ids[id]++; u.ids[id] > 1 {
		id = u.privateID(fmt.Sprintf("%s#%d", id, u.ids[id]))
	}
	return id
}

func (u *unit) privateID(name string) ir.ID { return ir.ID(u.scope + name) }

func (u *unit) isPrivate(id ir.ID) bool { return strings.HasPrefix(string(id), u.scope) }

// qualifiedName returns a name without template arguments and inline or unnamed namespaces.
func (u *unit) qualifiedName(decl clang.Cursor) string {
	if name, ok := u.names[decl.Key()]; ok {
		return name
	}
	var name string
	switch kind := decl.Kind(); {
	case !decl.IsValid() || kind == clang.TranslationUnit:
		return ""
	case kind == clang.LinkageSpec, kind == clang.UnexposedDecl, kind == clang.Namespace && decl.IsInlineNamespace():
	case kind == clang.Constructor:
		name = u.ownName(decl.Parent())
	case kind == clang.Destructor:
		name = "~" + u.ownName(decl.Parent())
	default:
		name = u.ownName(decl)
	}
	if u.src.CPlusPlus {
		if scope := u.qualifiedName(decl.Parent()); scope != "" && name != "" {
			name = scope + "::" + name
		} else if name == "" {
			name = scope
		}
	}
	u.names[decl.Key()] = name
	return name
}

func (u *unit) ownName(decl clang.Cursor) string {
	name := decl.Name()
	if !decl.Kind().IsRecord() || name != "" && !strings.Contains(name, "(") {
		return name
	}
	if u.isClosure(decl) {
		return "(lambda)"
	}
	// A record with no tag goes by the name of its typedef.
	if name = decl.Type().Name(); strings.Contains(name, "(") {
		return "(unnamed)"
	}
	return name[strings.LastIndexByte(name, ':')+1:]
}
