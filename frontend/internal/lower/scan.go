package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
)

// scan finds what must be lowered whether or not anything in the unit uses it.
func (u *unit) scan(topLevel []clang.Cursor) {
	for _, c := range topLevel {
		if u.isSystem(c) {
			u.systemDecls = append(u.systemDecls, c)
		} else {
			u.decls = u.flatten(u.decls, c)
		}
	}

	// Describing a type needs the tables of instances, so they are filled before anything is lowered.
	u.noteSystemInstances()
	explicit := map[clang.Key]bool{}
	for _, c := range u.decls {
		switch {
		case c.Kind().IsRecord() && u.src.CPlusPlus && c.Pattern().IsValid():
			explicit[c.Canonical().Key()] = true
		case c.Kind().IsFunction() && c.Kind() != clang.FunctionDecl && c.Pattern().IsValid():
			u.noteInstantiated(c)
		case c.Kind() == clang.VarDecl:
			u.noteGlobal(c)
		}
	}

	for _, binding := range u.src.Bindings {
		u.bind(binding)
	}
	var variants []clang.Cursor // markers that wait for their base function
	for _, c := range u.decls {
		switch kind := c.Kind(); {
		case kind == clang.VarDecl:
			u.rootGlobal(c)
		case kind == clang.TypedefDecl:
			if _, ok := u.src.Variants[c.Offset()]; ok {
				variants = append(variants, c)
			} else {
				u.globalAttribute(c)
			}
		case kind == clang.FunctionTemplate:
			variants = nil
		case kind.IsFunction():
			if u.mapper(c) {
				continue
			}
			if len(variants) > 0 && c.Offset() > variants[0].Offset() {
				for _, marker := range variants {
					u.variant(marker, c)
				}
				variants = nil
			}
			if c.IsDefinition() && u.isRoot(c, explicit) {
				u.reach(u.function(c))
			}
		}
	}
}

// flatten appends c, if it is the user's, and the declarations in it, if it is a scope.
func (u *unit) flatten(decls []clang.Cursor, c clang.Cursor) []clang.Cursor {
	if u.isSystem(c) || u.src.CPlusPlus && inTemplate(c) {
		return decls
	}
	decls = append(decls, c)
	switch kind := c.Kind(); {
	case kind == clang.Namespace, kind == clang.LinkageSpec, kind == clang.UnexposedDecl, kind == clang.FriendDecl,
		kind.IsRecord() && u.src.CPlusPlus:
		for _, child := range c.Children() {
			decls = u.flatten(decls, child)
		}
	}
	return decls
}

// inTemplate reports whether c is a member of a class template, as written outside the class.
func inTemplate(c clang.Cursor) bool {
	owner := c.Parent()
	for owner.Kind().IsRecord() {
		owner = owner.Parent()
	}
	return owner.Kind() == clang.ClassTemplate || owner.Kind() == clang.PartialSpecialization
}

func (u *unit) noteInstantiated(method clang.Cursor) {
	owner := method.Parent()
	key := owner.Canonical().Key()
	if len(u.instantiated[key]) == 0 {
		if pattern := owner.Pattern(); pattern.IsValid() {
			template := pattern.Canonical().Key()
			u.instances[template] = append(u.instances[template], owner)
		}
	}
	u.instantiated[key] = append(u.instantiated[key], method)
}

// isRoot reports whether a definition may be called from another unit, or holds a directive.
func (u *unit) isRoot(def clang.Cursor, explicit map[clang.Key]bool) bool {
	if def.Kind() != clang.FunctionDecl && def.Canonical().IsDefaulted() {
		return false
	}
	if u.isRootText(asWritten(def)) {
		return true
	}
	if def.Pattern().IsValid() {
		return explicit[def.Parent().Canonical().Key()]
	}
	return !def.IsInline()
}

// isRootText reports whether a definition is in the source file itself or holds a directive.
func (u *unit) isRootText(def clang.Cursor) bool {
	return u.nameSpan(def).File == u.src.Path || u.holdsDirective(def)
}

// asWritten returns the definition whose text a function has. Older versions of libclang put an
// instantiation where its class declares it.
func asWritten(def clang.Cursor) clang.Cursor {
	if pattern := def.Pattern().Definition(); pattern.IsValid() {
		_, end := def.Extent()
		if _, patternEnd := pattern.Extent(); end == patternEnd {
			return pattern
		}
	}
	return def
}

func (u *unit) holdsDirective(def clang.Cursor) bool {
	start, end := def.Extent()
	i, _ := slices.BinarySearch(u.markers, start)
	return i < len(u.markers) && u.markers[i] < end
}
