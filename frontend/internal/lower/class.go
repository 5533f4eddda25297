package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// class is a struct, class, union or closure. Its lazy fields are computed on demand, since most classes
// of the system's headers are only ever named.
type class struct {
	*ir.Record
	decl    clang.Cursor
	typ     *ctype // without qualifiers
	system  bool
	closure bool

	fields          lazy[[]*field]
	bases           lazy[[]base]
	written         lazy[[]clang.Cursor]
	virtual         lazy[bool]
	staticInvoker   lazy[*function]
	vtables         lazy[[]*vtable]
	trivial         [numSpecials]lazy[bool]
	special         [numSpecials]lazy[*function]
	arrayDestructor lazy[*function]
	// hasUnknownBase says that this libclang does not show which class one of the bases is.
	hasUnknownBase bool
	hasVirtualBase bool
	// complete says that completeRecord has filled in the record.
	complete bool
}

type field struct {
	decl     clang.Cursor
	name     string
	offset   int64 // in owner
	typ      *ctype
	owner    *class
	bitField bool
}

type base struct {
	*class
	offset int64
}

// ownName returns the name without qualifiers, which is that of the constructors.
func (c *class) ownName() string { return c.Name[strings.LastIndexByte(c.Name, ':')+1:] }

func (c *class) isUnion() bool { return c.decl.Kind() == clang.UnionDecl }

func (u *unit) classOf(decl clang.Cursor) *class {
	if !decl.Kind().IsRecord() {
		return nil
	}
	return u.ctype(decl.Type()).class
}

// attachClass gives a record type its class.
func (u *unit) attachClass(t *ctype, decl clang.Cursor) {
	key := decl.Canonical().Key()
	if c := u.classes[key]; c != nil {
		t.class, t.Record = c, c.Record
		return
	}
	if def := decl.Definition(); def.IsValid() {
		decl = def
	}
	c := &class{decl: decl, typ: t, system: u.isSystem(decl), closure: u.isClosure(decl)}
	c.Record = &ir.Record{ID: u.id(decl), Name: u.qualifiedName(decl)}
	u.classes[key] = c
	t.class, t.Record = c, c.Record
	c.typ = u.ctype(decl.Type())
	u.pendingRecords = append(u.pendingRecords, c)
}

// completeRecord fills in a record's fields and methods. It runs from a queue, since these may lead back to
// types that are still being described when the class is first met.
func (u *unit) completeRecord(c *class) {
	c.complete = true
	isTemplate := u.src.CPlusPlus && c.decl.Pattern().IsValid()
	if isTemplate {
		for _, arg := range c.typ.clang.TemplateArgs() {
			if arg.IsValid() && !isEntryAllocator(c, arg) {
				t := u.ctype(arg)
				c.TemplateArgs = append(c.TemplateArgs, t.Type)
				if element := t.innermost().class; c.system && element != nil && !element.system {
					u.reach(u.specialOf(element, destructor))
				}
			}
		}
	}
	if c.typ.Size < 0 {
		return
	}
	if !c.system || !isTemplate {
		c.Fields = u.allFields(nil, c, 0)
		c.SharesBytes = c.isUnion() || slices.ContainsFunc(u.fieldsOf(c), func(f *field) bool { return f.bitField })
	}
	if fn := u.specialOf(c, destructor); fn != nil {
		c.Destructor = fn.Callee
	}
	if fn := u.callOperator(c); fn != nil {
		c.Invoke = fn.Callee
		u.reach(fn)
	}
}

func (u *unit) allFields(list []ir.Field, c *class, at int64) []ir.Field {
	for _, b := range u.basesOf(c) {
		if !b.system || !b.decl.Pattern().IsValid() {
			list = u.allFields(list, b.class, at+b.offset)
		}
	}
	for _, f := range u.fieldsOf(c) {
		if f.name != "" {
			list = append(list, ir.Field{Name: f.name, Offset: at + f.offset, Type: f.typ.Type})
		} else if f.typ.class != nil {
			list = u.allFields(list, f.typ.class, at+f.offset)
		}
	}
	return list
}

// fieldsOf returns the data members that c itself declares.
func (u *unit) fieldsOf(c *class) []*field {
	return c.fields.get(func() []*field {
		var fields []*field
		for _, decl := range c.typ.clang.Fields() {
			f := &field{decl: decl, name: decl.Name(), offset: decl.FieldOffset(), typ: u.ctype(decl.Type()), owner: c}
			if f.typ.class != nil && f.typ.class.decl.IsAnonymousRecord() {
				f.name = ""
			}
			f.bitField = f.typ.Kind == ir.Int && decl.IsBitField()
			if c.closure {
				f.name = u.captureName(c, f)
			} else if f.bitField && f.name == "" {
				continue
			}
			u.fields[decl.Key()] = f
			fields = append(fields, f)
		}
		return fields
	})
}

// field returns the field that decl declares, or nil.
func (u *unit) field(decl clang.Cursor) *field {
	if u.fields[decl.Key()] == nil {
		if owner := u.classOf(decl.Parent()); owner != nil {
			u.fieldsOf(owner)
		}
	}
	return u.fields[decl.Key()]
}

// offsetIn returns where the part, a base or an anonymous member at any depth, lies in c.
func (u *unit) offsetIn(c, part *class) (int64, bool) {
	if c == part {
		return 0, true
	}
	if c == nil || part == nil || c.typ.Size < 0 {
		return 0, false
	}
	for _, b := range u.basesOf(c) {
		if offset, ok := u.offsetIn(b.class, part); ok {
			return b.offset + offset, true
		}
	}
	if part.decl.IsAnonymousRecord() {
		for _, f := range u.fieldsOf(c) {
			if f.name == "" && f.typ.class != nil {
				if offset, ok := u.offsetIn(f.typ.class, part); ok {
					return f.offset + offset, true
				}
			}
		}
	}
	return 0, false
}

// areUnrelated reports whether it is known that neither of two classes derives from the other.
func (u *unit) areUnrelated(a, b *class) bool {
	_, upwards := u.offsetIn(a, b)
	_, downwards := u.offsetIn(b, a)
	return a != nil && b != nil && !upwards && !downwards && !a.hasUnknownBase && !b.hasUnknownBase
}

// writtenMembers returns the members and base specifiers in the text of c, or of its template.
func (u *unit) writtenMembers(c *class) []clang.Cursor {
	return c.written.get(func() []clang.Cursor {
		if !u.src.CPlusPlus {
			return nil
		}
		for decl := c.decl; decl.IsValid(); decl = decl.Pattern() {
			def := decl.Definition()
			if !def.IsValid() {
				continue
			}
			members := def.Children()
			isMember := func(m clang.Cursor) bool { return m.Kind() < clang.TypeRef || m.Kind() == clang.BaseSpecifier }
			if slices.ContainsFunc(members, isMember) {
				return members
			}
		}
		return nil
	})
}

// methodsOf returns the methods of c that libclang shows: of a template's instance, those with a definition.
func (u *unit) methodsOf(c *class) []clang.Cursor {
	key := c.decl.Canonical().Key()
	methods := slices.Clone(u.instantiated[key])
	if len(methods) == 0 && c.closure && !c.system {
		methods = slices.Clone(u.unlistedOperators(c))
	}
	for _, m := range u.writtenMembers(c) {
		if m.Kind().IsFunction() {
			if m.Parent().Canonical().Key() != key {
				break
			}
			methods = append(methods, m)
		}
	}
	return methods
}
