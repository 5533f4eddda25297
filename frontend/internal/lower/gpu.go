package lower

import (
	"bytes"
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// This file has the built-in variables and the execution and memory spaces of CUDA and HIP.

// GPU is what lowering must be told of them. The zero value serves for plain C and C++.
type GPU struct {
	Dialect ir.Dialect
	// HidesDeviceCode reports whether a device may compile other code for a function than the host does. It
	// takes the function's unqualified name, and its text from that name on.
	HidesDeviceCode func(name string, text ir.Span) bool
}

func (u *unit) hidesDeviceCode(fn *function) bool {
	if fn.Space == ir.HostFunction {
		return false
	}
	written := asWritten(fn.decl)
	_, end := written.Extent()
	return written.Offset() >= 0 && u.gpu.HidesDeviceCode(written.Name(), u.src.Span(written.Offset(), end))
}

var gridVariables = map[string]ir.GridVariable{
	"threadIdx": ir.ThreadIdx, "blockIdx": ir.BlockIdx, "blockDim": ir.BlockDim, "gridDim": ir.GridDim,
}

// gridVariable reports whether n names threadIdx or one of its like, and which.
func (u *unit) gridVariable(n *clang.Node) (ir.GridVariable, bool) {
	if u.gpu.Dialect == ir.Plain || n.Kind() != clang.DeclRefExpr {
		return 0, false
	}
	decl := n.Referenced()
	if t := u.typeOf(n); decl.Kind() != clang.VarDecl || t.class == nil || t.Size != 12 || !u.isSystem(decl.Canonical()) {
		return 0, false
	}
	variable, ok := gridVariables[decl.Name()]
	return variable, ok
}

// gridValue returns the value of threadIdx.x and its like, and nil for anything else.
func (u *unit) gridValue(n *clang.Node) ir.Expr {
	if u.gpu.Dialect == ir.Plain || n.Kind() != clang.MemberRefExpr || len(n.Kids) != 1 {
		return nil
	}
	if variable, ok := u.gridVariable(strip(n.Kids[0])); ok {
		if f := u.field(n.Referenced()); f != nil {
			return &ir.GridValue{Variable: variable, Dimension: int(f.offset / f.typ.Size)}
		}
	}
	return nil
}

// gridPlace returns the address of a copy of a whole grid variable.
func (b *builder) gridPlace(variable ir.GridVariable, t *ctype, span ir.Span) ir.Expr {
	return b.temporary(t, span, true, func(addr ir.Expr) {
		for i := range 3 {
			b.store(b.coordinate(addr, t, i), &ir.GridValue{Variable: variable, Dimension: i}, b.unsignedType, span)
		}
	})
}

// executionSpace returns what a function's attributes say. A lambda with none runs where the function around it does.
func (u *unit) executionSpace(decl clang.Cursor) ir.ExecutionSpace {
	if u.gpu.Dialect == ir.Plain {
		return ir.HostFunction
	}
	attributes := decl.AttributeCursors()
	has := func(kind clang.Kind) bool {
		return slices.ContainsFunc(attributes, func(a clang.Cursor) bool { return a.Kind() == kind })
	}
	switch owner := decl.Parent(); {
	case has(clang.GlobalAttr):
		return ir.KernelFunction
	case has(clang.DeviceAttr) && has(clang.HostAttr):
		return ir.HostDeviceFunction
	case has(clang.DeviceAttr):
		return ir.DeviceFunction
	case !has(clang.HostAttr) && owner.Kind().IsRecord() && u.isClosure(owner) && owner.Parent().Kind().IsFunction():
		around := u.executionSpace(owner.Parent())
		if around == ir.KernelFunction {
			return ir.DeviceFunction
		}
		return around
	}
	return ir.HostFunction
}

// managedMark is the annotation that __managed__ is made to leave.
const managedMark = "omplint managed"

func (u *unit) memorySpace(decl clang.Cursor) (space ir.MemorySpace) {
	if u.gpu.Dialect == ir.Plain {
		return ir.HostMemory
	}
	// __device__ may stand beside any of the others, which all come later in the order.
	for _, attribute := range decl.AttributeCursors() {
		switch kind := attribute.Kind(); {
		case kind == clang.DeviceAttr:
			space = max(space, ir.DeviceMemory)
		case kind == clang.ConstantAttr:
			space = max(space, ir.ConstantMemory)
		case kind == clang.SharedAttr:
			space = max(space, ir.SharedMemory)
		case kind == clang.AnnotateAttr && attribute.Name() == managedMark:
			space = ir.ManagedMemory
		}
	}
	// A static local of device code lies on the device without saying so.
	if owner := decl.Parent(); space == ir.HostMemory && owner.Kind().IsFunction() {
		if runs := u.executionSpace(owner); runs == ir.DeviceFunction || runs == ir.KernelFunction {
			return ir.DeviceMemory
		}
	}
	return space
}

// isDeviceInput reports whether an operand of assembly is only read, going by the constraint before it.
// On the host's side Clang does not know a device's constraints, and leaves every operand an lvalue.
func (u *unit) isDeviceInput(operand *clang.Node) bool {
	start, _ := operand.Extent()
	before := bytes.TrimRight(u.text.before(start), "( \t\r\n")
	before, isQuoted := bytes.CutSuffix(before, []byte(`"`))
	return u.gpu.Dialect != ir.Plain && isQuoted && !bytes.ContainsAny(before[bytes.LastIndexByte(before, '"')+1:], "=+m")
}

// isDeviceIntrinsic reports whether a system function is one such as atomicAdd. Its body only leads
// to a builtin of one vendor's, so the models go by its name.
func (fn *function) isDeviceIntrinsic() bool {
	return fn.Space == ir.DeviceFunction && fn.decl.Kind() == clang.FunctionDecl && fn.Name == fn.decl.Name()
}
