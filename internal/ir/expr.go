package ir

// Expr is a scalar value with no side effect and no branch: calls, assignments, &&, || and ?:
// are instructions and edges. Conversions between integers, and between pointers and integers,
// leave no trace; a conversion to bool is a comparison with zero.
type Expr interface{ isExpr() }

// Const is an integer, a null pointer, or whatever Clang can fold to one.
type Const struct{ Value int64 }

// Literal is the address of a string literal or the value of a floating-point literal.
type Literal struct {
	Text string
	Type *Type
}

// Unknown is a value that lowering cannot express.
type Unknown struct{ Type *Type }

// LocalAddr is the address of a local. For a reference it is the address of the hidden pointer.
type LocalAddr struct{ Local *Local }

// GlobalAddr is the address of a global.
type GlobalAddr struct{ Global *Global }

// FuncAddr is the address of a function.
type FuncAddr struct{ Callee *Callee }

// VTable is what a constructor stores at the start of a polymorphic object or base.
type VTable struct{ Class ID }

// InContext is 1 where the context holds and 0 where it does not.
type InContext struct{ Context Context }

// Load reads a scalar.
type Load struct {
	Addr Expr
	Type *Type
	Span Span // the lvalue
}

// Member is the address of a data member or, with no name, of a base class.
type Member struct {
	Base   Expr
	Offset int64
	Name   string
	Type   *Type
	// Owner is the record that declares a data member. It is nil for a base class, and for a word of
	// a system record.
	Owner *Record
}

// Field returns the data member that m takes, at its offset from Base.
func (m *Member) Field() Field { return Field{Name: m.Name, Offset: m.Offset, Type: m.Type} }

// Index is Base + Index*Step: every subscript and all pointer arithmetic.
type Index struct {
	Base, Index Expr
	Step        Expr // in bytes; a Const but for variable-length arrays
	// Len is the array's declared length if Base is an array of constant length, else 0.
	Len int64
}

// Binary is arithmetic or a comparison. -x is 0-x, !x is x==0, ~x is -1-x, and the difference of
// two pointers is divided by the element size.
type Binary struct {
	Op   Op
	X, Y Expr
	// Float says that the operands are floating-point numbers.
	Float bool
}

// Convert changes an integer into a floating-point number or back.
type Convert struct {
	X  Expr
	To *Type
}

// Op is a binary operator.
type Op uint8

// The binary operators.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	And
	Or
	Xor
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
)

// IsComparison reports whether the operator yields 0 or 1.
func (op Op) IsComparison() bool { return op >= Eq }

func (op Op) String() string {
	return [...]string{"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "==", "!=", "<", "<=", ">", ">="}[op]
}

func (*Const) isExpr()      {}
func (*Literal) isExpr()    {}
func (*Unknown) isExpr()    {}
func (*LocalAddr) isExpr()  {}
func (*GlobalAddr) isExpr() {}
func (*FuncAddr) isExpr()   {}
func (*VTable) isExpr()     {}
func (*InContext) isExpr()  {}
func (*Load) isExpr()       {}
func (*Member) isExpr()     {}
func (*Index) isExpr()      {}
func (*Binary) isExpr()     {}
func (*Convert) isExpr()    {}
