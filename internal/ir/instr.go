package ir

// Graph is a control-flow graph that starts at its first block. Blocks stand in source order. A
// for or while loop tests its condition in its first block or blocks and has one back edge.
type Graph struct{ Blocks []*Block }

// Block is a run of instructions and the way out of it.
type Block struct {
	Index  int // in Graph.Blocks
	Instrs []Instr
	Exit   Exit
}

// Instr is one step with an effect. A *Directive is one too.
type Instr interface{ isInstr() }

// Begin starts a local's storage. Parameters and registers have none.
type Begin struct {
	Local *Local
	Size  Expr // in bytes, for a variable-length array; else nil
}

// End ends a local's storage. Parameters and registers end when the function does.
type End struct {
	Local *Local
	Span  Span // the closing brace, the jump statement, or the full expression
}

// Store writes a scalar. i++ and i += k are a Store of a Binary or Index over a Load.
type Store struct {
	Addr, Value Expr
	Type        *Type
	Span        Span // the lvalue
}

// Copy copies a struct or an array bit by bit.
type Copy struct {
	Dst, Src Expr
	Type     *Type
	Span     Span
}

// Fill sets a block to zero, as an initialiser does for what it leaves out, or to values that are
// not worth spelling out, such as a long list of numbers.
type Fill struct {
	Dst, Size Expr
	Zero      bool
	Span      Span
}

// Call calls a function, constructor, destructor or overloaded operator.
type Call struct {
	Callee *Callee // nil for a call through a pointer
	Target Expr    // that pointer
	// Virtual says that the class of Args[0] picks the overrider of Callee.
	Virtual bool
	// Args starts with the object for a method, and gives what is not a scalar by address. It
	// includes default arguments, as Unknown if their value cannot be had.
	Args []Arg
	// Dest is the address that takes the result, or nil if there is none or it is an unused scalar.
	Dest Expr
	// Builds is set if a library's container constructs elements in the call, and that takes code. It
	// has the addresses of a new element and of the one that is copied or moved, if any.
	Builds *Callee
	// Unwind is where an exception from the callee goes, or nil if it leaves the function with no
	// destructor to run. It may be nil wherever the callee is a System one.
	Unwind *Block
	Span   Span
}

// Arg is an argument. Type is that of Value, before any implicit conversion to void *.
type Arg struct {
	Value Expr
	Type  *Type
	Span  Span
}

// New allocates for a new-expression and stores the pointer at Dest. A constructor call follows.
type New struct {
	Dest, Size Expr
	Span       Span
}

// Delete frees for a delete-expression, after the destructor call. The pointer may be null.
type Delete struct {
	Pointer Expr
	Span    Span
}

// Exit ends a block.
type Exit interface{ isExit() }

// Jump goes to a block.
type Jump struct{ To *Block }

// Branch goes to Then if Cond is not zero. A switch is a chain of them.
type Branch struct {
	Cond       Expr
	Then, Else *Block
	Span       Span // the condition
}

// Return leaves the function, or the body of a directive.
type Return struct {
	Value Expr // a scalar, or nil
	Span  Span // the statement, or the closing brace
	// Last marks the return that ends the function's text, written or not.
	Last bool
}

// Throw lets an exception leave the function; the destructors have run. A throw that the function
// itself catches is a Jump.
type Throw struct{ Span Span }

// Halt follows a call that never returns. Resume holds the code that is written after the call, if any.
type Halt struct{ Resume *Block }

func (*Begin) isInstr()     {}
func (*End) isInstr()       {}
func (*Store) isInstr()     {}
func (*Copy) isInstr()      {}
func (*Fill) isInstr()      {}
func (*Call) isInstr()      {}
func (*New) isInstr()       {}
func (*Delete) isInstr()    {}
func (*Directive) isInstr() {}

func (*Jump) isExit()   {}
func (*Branch) isExit() {}
func (*Return) isExit() {}
func (*Throw) isExit()  {}
func (*Halt) isExit()   {}
