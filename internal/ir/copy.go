package ir

// CopyAt returns a copy of a system function in which all code stands at one span, and in which no
// local and no member has a name. Its branches have no span, since the text there is not their condition.
func (f *Function) CopyAt(span Span) *Function {
	c := copier{span: span}
	made := &Function{Callee: f.Callee, Span: span, Body: &Graph{}}
	for _, local := range f.Locals {
		c.locals = append(c.locals, &Local{Index: local.Index, Type: local.Type, Span: span, Register: local.Register})
	}
	for _, param := range f.Params {
		made.Params = append(made.Params, c.locals[param.Index])
	}
	if made.Locals = c.locals; f.Result != nil {
		made.Result = c.locals[f.Result.Index]
	}
	for _, block := range f.Body.Blocks {
		copied := &Block{Index: block.Index, Exit: c.exit(block.Exit)}
		for _, instr := range block.Instrs {
			copied.Instrs = append(copied.Instrs, c.instr(instr))
		}
		made.Body.Blocks = append(made.Body.Blocks, copied)
	}
	for _, block := range made.Body.Blocks {
		block.Edges(func(to **Block) { *to = made.Body.Blocks[(*to).Index] })
	}
	return made
}

type copier struct {
	span   Span
	locals []*Local
}

func (c copier) instr(instr Instr) Instr {
	switch instr := instr.(type) {
	case *Begin:
		return &Begin{Local: c.locals[instr.Local.Index], Size: c.expr(instr.Size)}
	case *End:
		return &End{Local: c.locals[instr.Local.Index], Span: c.span}
	case *Store:
		return &Store{Addr: c.expr(instr.Addr), Value: c.expr(instr.Value), Type: instr.Type, Span: c.span}
	case *Copy:
		return &Copy{Dst: c.expr(instr.Dst), Src: c.expr(instr.Src), Type: instr.Type, Span: c.span}
	case *Fill:
		return &Fill{Dst: c.expr(instr.Dst), Size: c.expr(instr.Size), Zero: instr.Zero, Span: c.span}
	case *New:
		return &New{Dest: c.expr(instr.Dest), Size: c.expr(instr.Size), Span: c.span}
	case *Delete:
		return &Delete{Pointer: c.expr(instr.Pointer), Span: c.span}
	case *Call:
		call := *instr
		call.Target, call.Dest, call.Args, call.Span = c.expr(instr.Target), c.expr(instr.Dest), nil, c.span
		for _, arg := range instr.Args {
			call.Args = append(call.Args, Arg{Value: c.expr(arg.Value), Type: arg.Type, Span: c.span})
		}
		return &call
	}
	panic("ir: a system function has a directive")
}

func (c copier) exit(exit Exit) Exit {
	switch exit := exit.(type) {
	case *Jump:
		return &Jump{To: exit.To}
	case *Branch:
		return &Branch{Cond: c.expr(exit.Cond), Then: exit.Then, Else: exit.Else}
	case *Return:
		return &Return{Value: c.expr(exit.Value), Span: c.span, Last: exit.Last}
	case *Halt:
		return &Halt{Resume: exit.Resume}
	}
	return &Throw{Span: c.span}
}

func (c copier) expr(e Expr) Expr {
	switch e := e.(type) {
	case *LocalAddr:
		return &LocalAddr{Local: c.locals[e.Local.Index]}
	case *Load:
		return &Load{Addr: c.expr(e.Addr), Type: e.Type, Span: c.span}
	case *Member:
		return &Member{Base: c.expr(e.Base), Offset: e.Offset, Type: e.Type}
	case *Index:
		return &Index{Base: c.expr(e.Base), Index: c.expr(e.Index), Step: c.expr(e.Step), Len: e.Len}
	case *Binary:
		return &Binary{Op: e.Op, X: c.expr(e.X), Y: c.expr(e.Y), Float: e.Float}
	case *Convert:
		return &Convert{X: c.expr(e.X), To: e.To}
	}
	return e
}
