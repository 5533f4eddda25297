package clang

import (
	"slices"
	"unsafe"
)

// Cursor is a declaration, statement, expression or reference. The zero Cursor is not valid.
type Cursor struct {
	raw  cxCursor
	unit *Unit
}

// Key identifies a cursor within its unit.
type Key uintptr

// Kind returns the cursor's kind.
func (c Cursor) Kind() Kind { return Kind(c.raw.kind) }

// IsValid reports whether c is a cursor at all.
func (c Cursor) IsValid() bool {
	return c.raw.kind != 0 && (c.Kind() < firstInvalid || c.Kind() > lastInvalid)
}

// Key returns the same value for any two cursors of one declaration, statement or expression.
func (c Cursor) Key() Key { return c.raw.key() }

func (c cxCursor) key() Key {
	if kind := Kind(c.kind); kind.IsExpr() || kind.IsStmt() || kind.IsAttr() {
		return Key(c.data[1])
	}
	return Key(c.data[0])
}

// Name returns a declaration's name, without qualifiers.
func (c Cursor) Name() string { return c.unit.lib.take(c.unit.lib.cursorSpelling(c.raw)) }

// USR returns the name by which units agree on a declaration.
func (c Cursor) USR() string { return c.unit.lib.take(c.unit.lib.cursorUSR(c.raw)) }

// Type returns the type, as it is written.
func (c Cursor) Type() Type { return Type{c.unit.lib.cursorType(c.raw), c.unit} }

// Extent returns the offsets in the parsed text at which c starts and ends, or -1 twice.
func (c Cursor) Extent() (start, end int) {
	r := c.unit.lib.cursorExtent(c.raw)
	start, end = c.unit.offset(r.begin), c.unit.offset(r.end)
	if start < 0 || end < start {
		return -1, -1
	}
	return start, end
}

// Offset returns where in the parsed text a declaration's name or a statement starts, or -1.
func (c Cursor) Offset() int { return c.unit.offset(c.unit.lib.cursorLocation(c.raw).raw) }

// Referenced returns the declaration that a name, call or construction refers to.
func (c Cursor) Referenced() Cursor { return c.unit.cursor(c.unit.lib.referenced(c.raw)) }

// Definition returns a declaration's definition, which is not valid if the unit has none.
func (c Cursor) Definition() Cursor { return c.unit.cursor(c.unit.lib.definition(c.raw)) }

// Canonical returns the first declaration of what c declares.
func (c Cursor) Canonical() Cursor { return c.unit.cursor(c.unit.lib.canonicalCursor(c.raw)) }

// Parent returns the namespace, class or function to which a declaration belongs.
func (c Cursor) Parent() Cursor { return c.unit.cursor(c.unit.lib.semanticParent(c.raw)) }

// Pattern returns the template, or member of a template, that c instantiates or specialises.
func (c Cursor) Pattern() Cursor { return c.unit.cursor(c.unit.lib.specializedTemplate(c.raw)) }

// Initializer returns a variable's initialiser.
func (c Cursor) Initializer() Cursor { return c.unit.cursor(c.unit.lib.initializer(c.raw)) }

// IsDefinition reports whether a declaration is a definition. A tentative one in C is not.
func (c Cursor) IsDefinition() bool { return c.unit.lib.isDefinition(c.raw) != 0 }

// IsExternal reports whether other units can name a declaration.
func (c Cursor) IsExternal() bool {
	const external = 4
	return c.unit.lib.linkage(c.raw) == external
}

// HasStaticStorage reports whether a variable has static or thread storage.
func (c Cursor) HasStaticStorage() bool { return c.unit.lib.hasGlobalStorage(c.raw) == 1 }

// IsExtern reports whether a variable's declaration says "extern".
func (c Cursor) IsExtern() bool { return c.unit.lib.hasExternalStorage(c.raw) == 1 }

// IsInline reports whether a function is inline, by the keyword or otherwise.
func (c Cursor) IsInline() bool { return c.unit.lib.isInlined(c.raw) != 0 }

// IsInlineNamespace reports whether a namespace is inline.
func (c Cursor) IsInlineNamespace() bool { return c.unit.lib.isInlineNamespace(c.raw) != 0 }

// IsAnonymousRecord reports whether a struct or union lends its members to the scope around it.
func (c Cursor) IsAnonymousRecord() bool { return c.unit.lib.isAnonymousRecord(c.raw) != 0 }

// IsBitField reports whether a field is a bit-field.
func (c Cursor) IsBitField() bool { return c.unit.lib.isBitField(c.raw) != 0 }

// IsDynamicCall reports whether a member expression names a virtual method without a qualifier.
func (c Cursor) IsDynamicCall() bool { return c.unit.lib.isDynamicCall(c.raw) != 0 }

// IsStatic reports whether a method is static.
func (c Cursor) IsStatic() bool { return c.unit.lib.isStatic(c.raw) != 0 }

// IsConst reports whether a method is const.
func (c Cursor) IsConst() bool { return c.unit.lib.isConst(c.raw) != 0 }

// IsNonPublic reports whether a member is private or protected.
func (c Cursor) IsNonPublic() bool {
	const protected = 2 // CX_CXXProtected, which CX_CXXPrivate follows
	return c.unit.lib.accessSpecifier(c.raw) >= protected
}

// IsPureVirtual reports whether a method is declared with "= 0".
func (c Cursor) IsPureVirtual() bool { return c.unit.lib.isPureVirtual(c.raw) != 0 }

// IsVirtual reports whether a method is virtual, by the keyword or by overriding.
func (c Cursor) IsVirtual() bool { return c.unit.lib.isVirtual(c.raw) != 0 }

// IsDefaulted reports whether the compiler writes a method, implicitly or for "= default".
func (c Cursor) IsDefaulted() bool { return c.unit.lib.isDefaulted(c.raw) != 0 }

// IsDefaultConstructor reports whether a constructor needs no arguments.
func (c Cursor) IsDefaultConstructor() bool { return c.unit.lib.isDefaultConstructor(c.raw) != 0 }

// NumArguments returns how many arguments a call has, default ones included, or -1.
func (c Cursor) NumArguments() int { return int(c.unit.lib.numArguments(c.raw)) }

// Arguments returns a function's parameters or a call's arguments.
func (c Cursor) Arguments() []Cursor {
	args := make([]Cursor, max(0, c.NumArguments()))
	for i := range args {
		args[i] = c.unit.cursor(c.unit.lib.argument(c.raw, uint32(i)))
	}
	return args
}

// TemplateArgs returns the template arguments of a function that is no method. Packs, and
// arguments that are not types, are not valid.
func (c Cursor) TemplateArgs() []Type {
	types := make([]Type, max(0, c.unit.lib.numTemplateArgsOf(c.raw)))
	for i := range types {
		types[i] = Type{c.unit.lib.templateArgOf(c.raw, uint32(i)), c.unit}
	}
	return types
}

// FieldOffset returns a field's offset in the record that declares it, in bytes.
func (c Cursor) FieldOffset() int64 { return max(0, c.unit.lib.offsetOfField(c.raw)/8) }

// BaseOffset returns the offset of a class's base in bytes, if this libclang tells.
func (c Cursor) BaseOffset(specifier Cursor) (int64, bool) {
	if c.unit.lib.offsetOfBase == nil {
		return 0, false
	}
	bits := c.unit.lib.offsetOfBase(c.raw, specifier.raw)
	return bits / 8, bits >= 0
}

// Overridden returns the methods that a method overrides directly.
func (c Cursor) Overridden() []Cursor {
	var list *cxCursor
	var n uint32
	c.unit.lib.overridden(c.raw, &list, &n)
	if list == nil {
		return nil
	}
	defer c.unit.lib.disposeOverridden(list)
	methods := make([]Cursor, n)
	for i, raw := range unsafe.Slice(list, n) {
		methods[i] = c.unit.cursor(raw)
	}
	return methods
}

// Folded says what Evaluate made of an expression.
type Folded int32

// The outcomes that tell a number.
const (
	FoldedInt   Folded = 1
	FoldedFloat Folded = 2
)

// Evaluate folds an expression, ignoring its side effects. The value is that of a FoldedInt.
func (c Cursor) Evaluate() (int64, Folded) {
	lib := c.unit.lib
	result := lib.evaluate(c.raw)
	if result == 0 {
		return 0, 0
	}
	defer lib.disposeResult(result)
	folded := Folded(lib.resultKind(result))
	if folded != FoldedInt {
		return 0, folded
	}
	return lib.resultInt(result), folded
}

// EnumeratorValue returns the value of an EnumConstantDecl.
func (c Cursor) EnumeratorValue() int64 { return c.unit.lib.enumeratorValue(c.raw) }

// BinaryOperator returns a binary operator's spelling, or "" if this libclang does not tell.
func (c Cursor) BinaryOperator() string {
	if c.unit.lib.binaryOperator == nil {
		return ""
	}
	spellings := [...]string{
		"", ".*", "->*", "*", "/", "%", "+", "-", "<<", ">>", "<=>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|",
		"&&", "||", "=", "*=", "/=", "%=", "+=", "-=", "<<=", ">>=", "&=", "^=", "|=", ",",
	}
	if kind := int(c.unit.lib.binaryOperator(c.raw)); kind < len(spellings) {
		return spellings[kind]
	}
	return ""
}

// AttributeCursors returns a declaration's attributes.
func (c Cursor) AttributeCursors() []Cursor {
	if c.unit.lib.hasAttrs(c.raw) == 0 {
		return nil
	}
	return slices.DeleteFunc(c.Children(), func(child Cursor) bool { return !child.Kind().IsAttr() })
}

// Attributes returns the first word of each attribute of a declaration, such as "noreturn".
func (c Cursor) Attributes() []string {
	lib := c.unit.lib
	var names []string
	for _, child := range c.AttributeCursors() {
		if token := lib.getToken(c.unit.handle, lib.cursorLocation(child.raw)); token != nil {
			names = append(names, lib.take(lib.tokenSpelling(c.unit.handle, *token)))
			lib.disposeTokens(c.unit.handle, token, 1)
		}
	}
	return names
}

// Aliased returns the type that a typedef names.
func (c Cursor) Aliased() Type { return Type{c.unit.lib.aliasedType(c.raw), c.unit} }
