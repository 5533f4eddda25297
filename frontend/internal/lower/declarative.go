package lower

import (
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/marked"
	"omplint/internal/ir"
)

// This file lowers the directives that apply to declarations, such as declare target, declare variant and declare mapper.

// declNamedBy returns the declaration that the marker of an attribute or a variant names.
func declNamedBy(marker *clang.Node) clang.Cursor {
	if n := marker.Find(func(n *clang.Node) bool { return n.Kind() == clang.DeclRefExpr || n.Kind() == clang.MemberRefExpr }); n != nil {
		return n.Referenced()
	}
	return clang.Cursor{}
}

func (u *unit) globalAttribute(marker clang.Cursor) {
	attribute, ok := u.src.Attributes[marker.Offset()]
	if !ok {
		return
	}
	if decl := declNamedBy(marker.Tree()); isStaticVariable(decl) {
		g := u.global(decl)
		g.Linkage = max(g.Linkage, attribute.Linkage)
		if attribute.DevicePointer.IsValid() {
			u.devicePointers = append(u.devicePointers, devicePointer{g, attribute.DevicePointer})
		}
		if attribute.Allocator != "" {
			g.Allocator = attribute.Allocator
		}
	}
}

func (u *unit) variant(marker, base clang.Cursor) {
	decl := declNamedBy(marker.Tree())
	if !decl.Kind().IsFunction() {
		return
	}
	written := u.src.Variants[marker.Offset()]
	from, to := u.function(base), u.function(decl)
	u.reach(to)
	v := &ir.Variant{Base: from.ID, Callee: to.Callee, Context: written.Context}
	for i, param := range base.Arguments() {
		if slices.Contains(written.DevicePointers, param.Name()) || slices.Contains(written.DevicePointers, strconv.Itoa(i+1)) {
			v.DevicePointers = append(v.DevicePointers, i+from.firstParam())
		}
	}
	u.out.Variants = append(u.out.Variants, v)
}

// mapper lowers a function if it is the marker of a declare mapper directive, and reports whether it is.
func (u *unit) mapper(def clang.Cursor) bool {
	if len(u.src.Mappers) == 0 {
		return false
	}
	written, ok := u.src.Mappers[def.Offset()]
	if !ok || !strings.HasPrefix(def.Name(), marked.Prefix) {
		return false
	}
	fn := u.function(def)
	if fn.reached || len(fn.params) != 1 || fn.params[0].class == nil {
		return true
	}
	fn.reached = true
	if expand := u.lowerFunction(fn); expand != nil {
		u.loweredMappers[def.Offset()] = true
		u.out.Mappers = append(u.out.Mappers, &ir.Mapper{Name: written.Name, Record: fn.params[0].Record.ID, Expand: expand})
	}
	return true
}

// bind makes the function that a bind clause names a variant for devices. If the unit does not declare
// that function, the base is marked as running unknown code on a device.
func (u *unit) bind(written marked.Binding) {
	isNamed := func(c clang.Cursor, name string) bool {
		return c.Kind().IsFunction() && strings.HasSuffix("::"+u.qualifiedName(c), "::"+strings.TrimPrefix(name, "::"))
	}
	at := slices.IndexFunc(u.decls, func(c clang.Cursor) bool {
		if written.Base != "" {
			return isNamed(c, written.Base)
		}
		start, _ := c.Extent()
		return c.Kind().IsFunction() && start >= written.Offset && !strings.ContainsAny(string(u.text[written.Offset:start]), ";{")
	})
	if at < 0 {
		return
	}
	base := u.function(u.decls[at])
	for _, c := range u.decls {
		if !isNamed(c, written.Variant) {
			continue
		}
		if variant := u.function(c); variant == base {
			return
		} else if variant.Method == base.Method && slices.EqualFunc(variant.params, base.params, (*ctype).sameAs) {
			u.reach(variant)
			u.out.Variants = append(u.out.Variants, &ir.Variant{Base: base.ID, Callee: variant.Callee, Context: ir.OnDevice})
			return
		}
	}
	base.hasUnknownDeviceVariant = true
}
