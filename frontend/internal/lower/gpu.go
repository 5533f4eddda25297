package lower

import (
	"bytes"
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// This file has what CUDA and HIP add to C++.

// GPU is what lowering must be told of them. The zero value serves for plain C and C++.
type GPU struct {
	Dialect ir.Dialect
	// HidesDeviceCode takes a function's own name, and its text from that name on.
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

// launchConfiguration returns the call that Clang makes of <<<...>>>, if n is a launch, and else nil.
// It stands between the kernel and the arguments.
func (u *unit) launchConfiguration(n *clang.Node, kids []*clang.Node) *clang.Node {
	if u.gpu.Dialect == ir.Plain || len(kids) < 2 || len(kids) != n.NumArguments()+2 {
		return nil
	}
	if call := strip(kids[1]); call.Kind() == clang.CallExpr {
		if name := call.Referenced().Name(); name == "__cudaPushCallConfiguration" || name == "__hipPushCallConfiguration" || name == deviceLaunch {
			return call
		}
	}
	return nil
}

// deviceLaunch is what Clang 22 and later call for a launch from a kernel.
const deviceLaunch = "cudaLaunchDevice"

// launch lowers kernel<<<...>>>(...) as ir.CUDALaunch describes it.
func (b *builder) launch(c callSite) {
	if b.system.current != nil { // A library's kernels are not lowered.
		b.system.current.hidesEffects = true
	}
	callee, kernel := b.launcher(), strip(c.target)
	args := []ir.Arg{b.argument(c.target, nil)}
	configuration := b.resolveCall(c.configuration)
	if configuration.decl.Name() == deviceLaunch { // Nothing describes the streams of a device.
		b.callUnknown(b.arguments(args, c), nil, b.span(c.node))
		return
	}
	for i, n := range configuration.args {
		switch {
		case i < 2:
			for _, size := range b.extents(n) {
				args = append(args, ir.Arg{Value: size, Type: b.unsignedType.Type, Span: b.span(n)})
			}
		case isDefaultArgument(n):
			args = append(args, ir.Arg{Value: constant(0), Type: callee.Params[len(args)], Span: b.span(c.node)})
		default:
			args = append(args, b.argument(n, nil))
		}
	}
	if decl := kernel.Referenced(); kernel.Kind() == clang.DeclRefExpr && decl.Kind().IsFunction() {
		c.fn, c.decl = b.function(decl), decl // for its default arguments
	}
	span := b.span(c.node)
	if name := b.span(kernel); name.File == span.File && name.Line >= span.Line && name.Line <= span.EndLine {
		span.Line, span.Col = name.Line, name.Col
	}
	b.emit(&ir.Call{Callee: callee, Args: b.arguments(args, c), Span: span})
}

func (u *unit) launcher() *ir.Callee {
	return u.launchCallee.get(func() *ir.Callee {
		name, pointer := ir.CUDALaunch, u.voidType.pointerTo().Type
		if u.gpu.Dialect == ir.HIP {
			name = ir.HIPLaunch
		}
		params := slices.Concat([]*ir.Type{pointer}, slices.Repeat([]*ir.Type{u.unsignedType.Type}, 6), []*ir.Type{u.sizeType.Type, pointer})
		return &ir.Callee{ID: ir.ID(name), Name: name, Params: params, Result: u.voidType.Type, System: true}
	})
}

func isDim3(t *ctype) bool { return t.class != nil && t.class.Name == "dim3" && t.Size == 12 }

// extents returns the members of a dim3, without building one where n is a use of its constructor.
func (b *builder) extents(n *clang.Node) (sizes [3]ir.Expr) {
	for shown := n; shown != nil && isDim3(b.typeOf(shown)); {
		if shown.Kind() != clang.CallExpr {
			shown = inner(shown)
			continue
		}
		c := b.resolveCall(shown)
		switch {
		case c.constructs && len(c.args) == len(sizes):
			return b.givenExtents(c.args)
		case c.constructs && len(c.args) == 1 && isDim3(b.typeOf(c.args[0])):
			n, shown = c.args[0], c.args[0]
		default:
			shown = nil
		}
	}
	addr, t := b.address(n), b.typeOf(n)
	for i := range sizes {
		sizes[i] = b.unknown(b.unsignedType)
		if isDim3(t) {
			sizes[i] = b.load(b.coordinate(addr, t, i), b.unsignedType, b.span(n))
		}
	}
	return sizes
}

// givenExtents takes the arguments of dim3's constructor, of which the last may be left out.
func (b *builder) givenExtents(args []*clang.Node) (sizes [3]ir.Expr) {
	for i := range sizes {
		if sizes[i] = constant(1); i < len(args) && !isDefaultArgument(args[i]) {
			sizes[i] = b.operand(args[i], b.unsignedType)
		}
	}
	return sizes
}

// buildDim3 builds a dim3, or each of an array of them, from such arguments.
func (b *builder) buildDim3(dst ir.Expr, t *ctype, args []*clang.Node, span ir.Span) {
	sizes := b.givenExtents(args)
	for i, size := range sizes {
		sizes[i] = b.hold(size, b.unsignedType, span) // it may read what is being built
	}
	b.eachOf(dst, t, span, func(addr ir.Expr) {
		for i, size := range sizes {
			b.store(b.coordinate(addr, t.innermost(), i), size, b.unsignedType, span)
		}
	})
}

// areExtents reports whether some items within braces, where libclang shows no constructor, make a dim3.
func (u *unit) areExtents(t *ctype, items ...*clang.Node) bool {
	return isDim3(t) && t.class.system && !slices.ContainsFunc(items, func(n *clang.Node) bool { return !u.typeOf(n).IsNumber() })
}

// coordinate returns the address of x, y or z in a dim3 or a uint3.
func (b *builder) coordinate(addr ir.Expr, t *ctype, dimension int) ir.Expr {
	return &ir.Member{
		Base: addr, Offset: int64(dimension) * b.unsignedType.Size, Name: "xyz"[dimension:][:1], Type: b.unsignedType.Type, Owner: t.Record,
	}
}

// dim3Call lowers the methods of dim3 in place, and reports whether c calls one.
func (b *builder) dim3Call(c callSite, dst ir.Expr) bool {
	if dst == nil || c.fn == nil || c.fn.owner == nil || !isDim3(c.fn.owner.typ) || c.fn.implicit || !c.fn.System {
		return false
	}
	t, span := c.fn.owner.typ, b.span(c.node)
	switch {
	case c.constructs && len(c.args) == 3:
		b.buildDim3(dst, c.result, c.args, span)
	case c.constructs && len(c.args) == 1 && b.typeOf(c.args[0]).Size == t.Size: // from a uint3
		b.emit(&ir.Copy{Dst: dst, Src: b.address(c.args[0]), Type: t.Type, Span: span})
	case c.decl.Kind() == clang.ConversionFunction && c.result.Size == t.Size:
		object, _ := b.receiver(c.object, false)
		b.emit(&ir.Copy{Dst: dst, Src: object, Type: c.result.Type, Span: span})
	default:
		return false
	}
	return true
}

// eachOf calls build for the object at addr, or for each element if t is an array.
func (b *builder) eachOf(addr ir.Expr, t *ctype, span ir.Span, build func(ir.Expr)) {
	if !t.isArray() {
		build(addr)
		return
	}
	b.repeat(b.lengthOf(t), span, func(i ir.Expr) { b.eachOf(b.element(addr, t, i), t.elem, span, build) })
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

// executionSpace returns what a function's attributes say. A lambda with none runs where its text does.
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
