package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func (u *unit) declaresVirtual(c *class) bool {
	return slices.ContainsFunc(u.writtenMembers(c), func(m clang.Cursor) bool { return m.Kind().IsFunction() && m.IsVirtual() })
}

func (u *unit) isPolymorphic(c *class) bool {
	return c.virtual.get(func() bool {
		return u.declaresVirtual(c) ||
			slices.ContainsFunc(u.basesOf(c), func(b base) bool { return u.isPolymorphic(b.class) })
	})
}

func (u *unit) basesOf(c *class) []base {
	return c.bases.get(func() []base {
		if !u.src.CPlusPlus || c.typ.Size < 0 {
			return nil
		}
		specifiers, fromClang := c.typ.clang.Bases()
		if !fromClang {
			specifiers = u.writtenMembers(c)
		}
		var bases []base
		for _, specifier := range specifiers {
			if specifier.Kind() != clang.BaseSpecifier {
				continue
			}
			b := base{class: u.substitute(specifier.Type(), c).class}
			if b.class == nil {
				b.class = u.baseInUse(c, specifier.Type().Canonical().Declaration(), bases)
			}
			if b.class == nil || b.class == c {
				c.hasUnknownBase = true
				continue
			}
			if start, end := specifier.Extent(); start >= 0 && slices.Contains(u.text.words(start, end), "virtual") {
				c.hasVirtualBase = true
			}
			if fromClang {
				b.offset, fromClang = c.decl.BaseOffset(specifier)
			}
			bases = append(bases, b)
		}
		if !fromClang {
			u.layOut(c, bases)
		}
		return bases
	})
}

// substitute returns what a type in the text of c's template stands for in c. Older versions of
// libclang show an instance's bases in no other way.
func (u *unit) substitute(written clang.Type, c *class) *ctype {
	canonical := written.Canonical()
	if canonical.Kind() != clang.Unexposed {
		return u.ctype(canonical)
	}
	if index, ok := strings.CutPrefix(canonical.Name(), "type-parameter-0-"); ok {
		args := c.typ.clang.TemplateArgs()
		if i, err := strconv.Atoi(index); err == nil && i < len(args) {
			return u.ctype(args[i])
		}
		return u.opaqueType
	}
	template := canonical.Declaration()
	if !template.IsValid() {
		return u.opaqueType
	}
	found, wanted := u.opaqueType, canonical.TemplateArgs()
	for _, instance := range u.instances[template.Canonical().Key()] {
		matches := slices.EqualFunc(wanted, instance.Type().TemplateArgs(), func(want, have clang.Type) bool {
			t := u.substitute(want, c)
			return t.Kind == ir.Opaque || t == u.ctype(have)
		})
		if matches && found != u.opaqueType {
			return u.opaqueType
		}
		if matches {
			found = u.ctype(instance.Type())
		}
	}
	return found
}

// baseInUse returns an instance of a template that c's methods use as a base and that is not yet
// known to be one, or nil.
func (u *unit) baseInUse(c *class, template clang.Cursor, known []base) *class {
	if !template.IsValid() {
		return nil
	}
	classOf := func(n *clang.Node) *class { return cmp.Or(u.typeOf(n).class, u.typeOf(n).pointedClass()) }
	var used []*class
	for _, method := range u.instantiated[c.decl.Canonical().Key()] {
		tree := method.Tree()
		for i, n := range tree.Kids {
			if n.Kind().IsExpr() && (i == 0 || tree.Kids[i-1].Kind() != clang.MemberRef) {
				used = append(used, classOf(n))
			}
		}
		tree.Walk(func(n *clang.Node) {
			if n.Kind() == clang.UnexposedExpr && inner(n) != nil && classOf(inner(n)) == c {
				used = append(used, classOf(n))
			} else if n.Kind() == clang.MemberRefExpr && u.objectOf(n) == nil && n.Referenced().IsValid() {
				used = append(used, u.classOf(n.Referenced().Parent()))
			}
		})
	}
	for _, other := range used {
		if other != nil && other != c && other.Name == u.qualifiedName(template) && !slices.ContainsFunc(known, func(b base) bool { return b.class == other }) {
			return other
		}
	}
	return nil
}

// layOut places the bases as the Itanium ABI does those that are not virtual: the first
// polymorphic one, or else c's own table pointer, and then the others in order.
func (u *unit) layOut(c *class, bases []base) {
	var end int64
	primary := slices.IndexFunc(bases, func(b base) bool { return u.isPolymorphic(b.class) })
	if primary >= 0 {
		end = u.dataSize(bases[primary].class)
	} else if u.declaresVirtual(c) {
		end = pointerSize
	}
	for i := range bases {
		if size := u.dataSize(bases[i].class); i != primary && size > 0 {
			bases[i].offset = alignUp(end, max(1, bases[i].typ.clang.Align()))
			end = bases[i].offset + size
		}
	}
}

func alignUp(offset, alignment int64) int64 { return (offset + alignment - 1) / alignment * alignment }

// dataSize returns how many bytes c takes as a base, whose tail padding others may use.
func (u *unit) dataSize(c *class) int64 {
	var end int64
	if u.isPolymorphic(c) {
		end = pointerSize
	}
	for _, b := range u.basesOf(c) {
		end = max(end, b.offset+u.dataSize(b.class))
	}
	for _, f := range u.fieldsOf(c) {
		end = max(end, f.offset+f.typ.Size)
	}
	if c.hasUnknownBase && c.typ.Size > 1 || end > 0 && c.typ.clang.IsPOD() {
		return c.typ.Size
	}
	return end
}
