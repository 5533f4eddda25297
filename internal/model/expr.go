package model

import "omplint/internal/ir"

// Expr is an operand of an effect. Arithmetic on pointers is in bytes. An argument that is a
// reference, or that is not a scalar, is its address, and so are This and such a Result.
type Expr interface{ isExpr() }

// Number is an integer.
type Number struct{ Value int64 }

// Arg is an argument, counted from 0 without "this", or from the end if negative. One that the
// call lacks is 0.
type Arg struct{ Index int }

// This is the object of a method.
type This struct{}

// Result is the call's result. It is unknown until it is set.
type Result struct{}

// Var is a name that lives for one call. It is unknown until it is set.
type Var struct{ Name string }

// Deref is what a pointer leads to: a scalar of the pointer's element type where that is known,
// else a pointer.
type Deref struct{ Pointer Expr }

// Element is the element of the array that Pointer leads to.
type Element struct{ Pointer, Index Expr }

// Field is a member of the struct that Pointer leads to. A member that is not a scalar is its address.
type Field struct {
	Pointer Expr
	Name    string
}

// Binary is arithmetic or a comparison. Logical operators are And and Or of comparisons.
type Binary struct {
	Op   ir.Op
	X, Y Expr
}

// Call applies a builtin.
type Call struct {
	Builtin Builtin
	Args    []Expr
}

// Builtin is a function that models can use.
type Builtin uint8

// The builtins.
const (
	// Slot(p, k) is the k-th pointer-sized word at p: a model's own state in an opaque object.
	Slot Builtin = iota
	// Byte(p) is the byte at p, for a model's own state too.
	Byte
	// Typed(p, x, k) is p, as a pointer to the k-th template argument of x's class.
	Typed
	// Constructs() is 1 if the call's container has elements that it takes code to build, else 0.
	Constructs
	// Earlier(p, n) is how many elements the earlier passes of a loop have added to a container of pointers, when
	// the analysis runs one pass in place of all. The container keeps its count, n, at p.
	Earlier
	// PassOf(n, v) is the number of the current pass of a loop of n passes, if v is new in each pass. Else it is -1.
	PassOf
	// Search(p, n, stride, key, size) is the index of the first of n keys of some size, from p on, that
	// equals key. It is n if none does, and -1 if that cannot be told.
	Search
	// SizeOf(p) is the size of the type that the argument, This or Result p leads to.
	SizeOf
	Min
	Max
	// Choose(c, a, b) is a if c is not 0, else b.
	Choose
	// Any() is a new unknown number, and Between(lo, hi) one from lo to hi, inclusive.
	Any
	Between
	// Pure(args...) is unknown, but the same in each call of this function with these values.
	Pure
	// TextOf(p) is a number that is the same for two C strings if their texts are.
	TextOf
	// Known(x) is 1 if x is a constant on this path, else 0.
	Known
	// IsLiteral(p) is 1 if p leads to a string literal, else 0.
	IsLiteral
	// Names(p, names...) is 1 if p is the address of a global that one of the Vars names, else 0.
	Names
	// AddressOf(name) is the address of the global that the Var names, or 0 if the program never mentions it.
	AddressOf
	// LiesIn(p, kind) is 1 if p is known to lead to that kind of Memory, else 0. HeapMemory stands for
	// all that is pageable.
	LiesIn
	// BlockSize(p) is the number of bytes from p to the end of its block.
	BlockSize
	// State(name) is a place that lasts for the whole run and starts as 0; its operand is a Var.
	State
	// Attribute(handle, name) is a place for a fact about any value. It is unknown, but always the
	// same, until it is set. The name is a Var.
	Attribute
	// Setting(name) is a place for what code out of sight can change too, such as the current device.
	// It is unknown at first, and again after such code has run. The name is a Var.
	Setting
	// QueueIn(p) is Slot(p, 1), and says that it holds a queue. Code out of sight that gets p may wait for that.
	QueueIn
	// The OpenMP runtime. DefaultDevice() is also a place.
	DefaultDevice
	InitialDevice // also the number of devices
	CurrentDevice
	OnDevice
	IsPresent     // (pointer, device)
	MappedPointer // (pointer, device)
	ThreadNumber
	ThreadCount
	TeamNumber
	TeamCount
	// The work-item of a queued kernel, in a dimension: its index in the range and in its work-group, that
	// group's index, and the sizes of the range and of a group.
	GlobalID
	LocalID
	GroupID
	GlobalSize
	LocalSize
	// NumberedQueue(q) is the queue that OpenACC calls q, and DefaultQueue() the number of its default one.
	NumberedQueue
	DefaultQueue
	// InKernel() is 1 in the code of a kernel of any sort, else 0.
	InKernel
)

func (Number) isExpr()  {}
func (Arg) isExpr()     {}
func (This) isExpr()    {}
func (Result) isExpr()  {}
func (Var) isExpr()     {}
func (Deref) isExpr()   {}
func (Element) isExpr() {}
func (Field) isExpr()   {}
func (Binary) isExpr()  {}
func (Call) isExpr()    {}
