package clang

// Type is a C or C++ type. The zero Type is not valid.
type Type struct {
	raw  cxType
	unit *Unit
}

// Kind returns the type's kind.
func (t Type) Kind() TypeKind { return TypeKind(t.raw.kind) }

// IsValid reports whether t is a type at all.
func (t Type) IsValid() bool { return t.raw.kind != 0 }

// Key returns the same value for types that are written alike, and for equal canonical types.
func (t Type) Key() Key { return Key(t.raw.data[0]) }

// UnqualifiedKey is Key without const, volatile and restrict, which Clang keeps in the low bits.
func (t Type) UnqualifiedKey() Key { return t.Key() &^ 7 }

// Name returns the type as Clang spells it.
func (t Type) Name() string { return t.unit.lib.take(t.unit.lib.typeSpelling(t.raw)) }

// Canonical returns the type without aliases.
func (t Type) Canonical() Type { return Type{t.unit.lib.canonicalType(t.raw), t.unit} }

// Pointee returns what a pointer or reference leads to.
func (t Type) Pointee() Type { return Type{t.unit.lib.pointeeType(t.raw), t.unit} }

// NonReference returns what a reference refers to, or t if it is none.
func (t Type) NonReference() Type {
	if t.Kind() == LValueReference || t.Kind() == RValueReference {
		return t.Pointee()
	}
	return t
}

// Element returns the element of an array, vector or complex type.
func (t Type) Element() Type { return Type{t.unit.lib.elementType(t.raw), t.unit} }

// Value returns the T of _Atomic(T).
func (t Type) Value() Type { return Type{t.unit.lib.valueType(t.raw), t.unit} }

// Result returns what a function type returns.
func (t Type) Result() Type { return Type{t.unit.lib.resultType(t.raw), t.unit} }

// Params returns a function type's parameters.
func (t Type) Params() []Type { return t.list(t.unit.lib.numArgTypes, t.unit.lib.argType) }

// TemplateArgs returns a class's template arguments. Those that are not types are not valid.
func (t Type) TemplateArgs() []Type {
	return t.list(t.unit.lib.numTemplateArgs, t.unit.lib.templateArg)
}

func (t Type) list(count func(cxType) int32, at func(cxType, uint32) cxType) []Type {
	types := make([]Type, max(0, count(t.raw)))
	for i := range types {
		types[i] = Type{at(t.raw, uint32(i)), t.unit}
	}
	return types
}

// Declaration returns the declaration of a record, enumeration or alias.
func (t Type) Declaration() Cursor { return t.unit.cursor(t.unit.lib.typeDeclaration(t.raw)) }

// Size returns the size in bytes, or a negative number if it is not a known constant.
func (t Type) Size() int64 { return t.unit.lib.sizeOf(t.raw) }

// Align returns the alignment in bytes, or a negative number.
func (t Type) Align() int64 { return t.unit.lib.alignOf(t.raw) }

// IsConst reports whether the type itself, not an alias's target, says const.
func (t Type) IsConst() bool { return t.unit.lib.isConstType(t.raw) != 0 }

// IsVolatile is IsConst for volatile.
func (t Type) IsVolatile() bool { return t.unit.lib.isVolatileType(t.raw) != 0 }

// IsPOD reports whether the type is plain old data.
func (t Type) IsPOD() bool { return t.unit.lib.isPOD(t.raw) != 0 }

// Length returns an array's constant length, or -1.
func (t Type) Length() int64 { return t.unit.lib.arraySize(t.raw) }
