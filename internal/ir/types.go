package ir

import (
	"slices"
	"strings"
)

// Kind classifies a type.
type Kind uint8

// The kinds of type. Enumerations, characters and bool are Int; complex numbers and vectors are
// Float; member pointers and whatever else the IR cannot look into are Opaque.
const (
	Opaque Kind = iota
	Void
	Int
	Float
	Pointer
	Array
	Struct
	Func
)

// UnknownSize is the size of an incomplete or variably sized type.
const UnknownSize = -1

// Type is a canonical C or C++ type. Types may be cyclic. Compare them by content, since each
// unit has its own.
type Type struct {
	Kind     Kind
	Name     string // as Clang spells it
	Size     int64  // in bytes, or UnknownSize
	Const    bool
	Volatile bool
	Unsigned bool
	// Reference marks a Pointer that the source writes as a C++ reference.
	Reference bool
	Elem      *Type   // of a Pointer or an Array
	Record    *Record // of a Struct
	// Enumerators holds the values of an enumeration, in order, if they leave no gap as flags would.
	Enumerators []int64
}

// IsScalar reports whether a value of the type is one expression, not a block of storage.
func (t *Type) IsScalar() bool { return t.IsNumber() || t.Kind == Pointer }

// IsNumber reports whether t is an integer or a floating-point type.
func (t *Type) IsNumber() bool { return t.Kind == Int || t.Kind == Float }

// ValueName returns the name of t, or of what it refers to, without its own const.
func (t *Type) ValueName() string {
	if t.Reference {
		t = t.Elem
	}
	if t.Const && t.Kind == Pointer {
		return strings.TrimSuffix(t.Name, "const")
	} else if t.Const {
		return strings.TrimPrefix(t.Name, "const ")
	}
	return t.Name
}

// Innermost returns the type of an array's innermost elements, or else t.
func (t *Type) Innermost() *Type {
	for t.Kind == Array && t.Elem != nil {
		t = t.Elem
	}
	return t
}

// Record describes a struct, class, union or closure.
type Record struct {
	ID ID
	// Name is qualified, without template arguments or inline namespaces: "std::vector".
	Name string
	// Fields holds the data members, inherited ones too. It is empty for a class template of a
	// system header.
	Fields []Field
	// SharesBytes says that it is a union, or has a bit-field.
	SharesBytes bool
	// TemplateArgs holds the template arguments that are types.
	TemplateArgs []*Type
	// Destructor is nil if destroying the record does nothing.
	Destructor *Callee
	// Invoke is a closure's call operator (any one instantiation, if it is generic). A closure's
	// Fields are its captures: one by reference has a Reference type, and the object is "this".
	Invoke *Callee
	// Operators holds the call operators of a class of the user's that a library function is given.
	Operators []Operator
}

// Operator is a call operator of a class, or of its base at an offset.
type Operator struct {
	Callee *Callee
	Offset int64
}

// Field is a data member.
type Field struct {
	Name   string
	Offset int64
	Type   *Type
}

// Referent returns the type of what a closure's field captures by reference, or nil if it holds a copy.
func (f Field) Referent() *Type {
	if f.Type.Reference || f.Name == "this" {
		return f.Type.Pointee()
	}
	return nil
}

// IsPointer reports whether t, which may be nil, is a pointer or a reference.
func (t *Type) IsPointer() bool { return t != nil && t.Kind == Pointer }

// IsFloat reports whether t, which may be nil, is a floating-point type.
func (t *Type) IsFloat() bool { return t != nil && t.Kind == Float }

// Pointee returns what t points to, or nil if t is nil or no pointer.
func (t *Type) Pointee() *Type {
	if t.IsPointer() {
		return t.Elem
	}
	return nil
}

// IsReadOnly reports whether t, or each element of it, is const.
func (t *Type) IsReadOnly() bool {
	return t.Const || t.Kind == Array && t.Elem != nil && t.Elem.IsReadOnly()
}

// MayHoldPointers reports whether storage of type t, which may be nil, can have a pointer in it.
func (t *Type) MayHoldPointers() bool {
	switch {
	case t == nil:
		return true
	case t.Kind == Array:
		return t.Elem.MayHoldPointers()
	case t.Kind == Struct && t.Record != nil && len(t.Record.Fields) > 0:
		return slices.ContainsFunc(t.Record.Fields, func(f Field) bool { return f.Type.MayHoldPointers() })
	}
	return !t.IsNumber()
}
