package lower

import (
	"fmt"
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// An object has a virtual table at the start of each polymorphic base, which the bases at one offset
// share. A table's overriders all take the address of that base: where the method that overrides
// lies elsewhere in the object, a thunk moves "this" there.

// vtable is the virtual table at one offset of a class.
type vtable struct {
	*ir.Class
	offset int64
	// entered holds the methods whose final overrider is known.
	entered map[ir.ID]bool
}

// storeVTables points *this to the virtual tables of the class whose constructor or destructor is running.
func (b *builder) storeVTables() {
	c, pointer := b.fn.owner, b.voidType.pointerTo()
	switch {
	case !b.isPolymorphic(c):
	case c.system: // A table would draw in all the virtual methods.
		b.store(b.this, b.unknown(pointer), pointer, b.out.Span)
	default:
		for _, t := range b.vtablesOf(c) {
			b.store(baseAddress(b.this, base{c, t.offset}), &ir.VTable{Class: t.ID}, pointer, b.out.Span)
		}
	}
}

// polymorphicParts returns c and its polymorphic bases at any depth, each after those that derive from it.
func (u *unit) polymorphicParts(c *class) []base {
	parts := []base{{c, 0}}
	for i := 0; i < len(parts); i++ {
		for _, b := range u.basesOf(parts[i].class) {
			// The offset of a virtual base's own bases is a guess, which must not leave the object.
			if at := parts[i].offset + b.offset; u.isPolymorphic(b.class) && at+pointerSize <= c.typ.Size {
				parts = append(parts, base{b.class, at})
			}
		}
	}
	return parts
}

// vtablesOf adds c's virtual tables to the unit.
func (u *unit) vtablesOf(c *class) []*vtable {
	return c.vtables.get(func() []*vtable {
		parts := u.polymorphicParts(c)
		var tables []*vtable
		tableAt := func(offset int64) *vtable {
			i := slices.IndexFunc(tables, func(t *vtable) bool { return t.offset == offset })
			if i < 0 {
				t := &vtable{Class: &ir.Class{ID: c.ID}, offset: offset, entered: map[ir.ID]bool{}}
				if offset != 0 {
					t.ID += ir.ID(fmt.Sprint("+", offset))
				}
				i, tables, u.out.Classes = len(tables), append(tables, t), append(u.out.Classes, t.Class)
			}
			return tables[i]
		}
		for _, part := range parts {
			if t := tableAt(part.offset); u.hasVirtualDestructor(part.class) {
				u.setOverrider(c, t, u.specialOf(part.class, destructor), u.specialOf(c, destructor), 0)
			}
			for _, m := range u.methodsOf(part.class) {
				if m.Kind() == clang.Destructor || !m.IsVirtual() || tableAt(part.offset).entered[u.function(m).ID] {
					continue
				}
				for _, overridden := range overriddenBy(m) {
					method := u.function(overridden)
					for _, offset := range u.offsetsOf(method.owner, part, parts) {
						u.setOverrider(c, tableAt(offset), method, u.function(m), part.offset)
					}
				}
			}
		}
		return tables
	})
}

// overriddenBy returns a method and all that it overrides.
func overriddenBy(method clang.Cursor) []clang.Cursor {
	all := []clang.Cursor{method}
	for _, overridden := range method.Overridden() {
		all = append(all, overriddenBy(overridden)...)
	}
	return all
}

// offsetsOf returns the offsets at which wanted lies as a base of in, which is one of an object's parts.
func (u *unit) offsetsOf(wanted *class, in base, parts []base) (offsets []int64) {
	if !slices.ContainsFunc(parts, func(part base) bool { return part.hasVirtualBase }) { // else the parts share it
		parts = u.polymorphicParts(in.class)
		for i := range parts {
			parts[i].offset += in.offset
		}
	}
	for _, part := range parts {
		if part.class == wanted {
			offsets = append(offsets, part.offset)
		}
	}
	if len(offsets) == 0 { // a base that libclang does not show
		return []int64{in.offset}
	}
	return offsets
}

// setOverrider enters final as the overrider of method in a table of c, unless the table has one. The class
// that declares final lies at finalOffset in c.
func (u *unit) setOverrider(c *class, t *vtable, method, final *function, finalOffset int64) {
	if method == nil || final == nil || t.entered[method.ID] {
		return
	}
	t.entered[method.ID] = true
	if u.reach(final); final.decl.IsValid() && final.decl.IsPureVirtual() {
		return
	}
	if finalOffset != t.offset {
		final = u.thunk(c, t, method, final, finalOffset-t.offset)
		u.reach(final)
	}
	t.Overriders = append(t.Overriders, ir.Overrider{Method: method.ID, Final: final.Callee})
}

// thunk returns the entry for method in a table of c that moves "this" by shift bytes and then calls final.
func (u *unit) thunk(c *class, t *vtable, method, final *function, shift int64) *function {
	fn := &function{params: final.params, result: final.result, owner: method.owner}
	fn.Callee = &ir.Callee{ID: t.ID + "#thunk#" + method.ID, Name: final.Name}
	fn.setSignature(method.owner.typ)
	fn.generate = func() *ir.Function {
		// Each unit that has the class must give the thunk the same place.
		b := u.newBuilder(fn, u.nameSpan(c.decl))
		b.out.Role = ir.Thunk
		b.declareParams(nil)
		return b.forward(final, b.asThis(baseAddress(b.this, base{final.owner, shift}), final.owner.typ, b.here))
	}
	return fn
}
