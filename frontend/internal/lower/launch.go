package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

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
	if configuration.decl.Name() == deviceLaunch { // No model covers a launch from a kernel.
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
