package ir

// Instrs calls visit for each instruction of g in source order, the bodies of directives included.
func (g *Graph) Instrs(visit func(Instr)) {
	for _, b := range g.Blocks {
		for _, instr := range b.Instrs {
			visit(instr)
			if d, ok := instr.(*Directive); ok && d.Body != nil {
				d.Body.Instrs(visit)
			}
		}
	}
}

// Exprs calls visit for each expression and subexpression of g, those of directives included.
func (g *Graph) Exprs(visit func(Expr)) {
	for _, b := range g.Blocks {
		b.Exprs(visit)
	}
}

// Exprs calls visit for each expression and subexpression of b, those of directives included.
func (b *Block) Exprs(visit func(Expr)) {
	for _, instr := range b.Instrs {
		Operands(instr, func(e Expr) { Inspect(e, visit) })
		if d, ok := instr.(*Directive); ok && d.Body != nil {
			d.Body.Exprs(visit)
		}
	}
	switch exit := b.Exit.(type) {
	case *Branch:
		Inspect(exit.Cond, visit)
	case *Return:
		Inspect(exit.Value, visit)
	}
}

// Operands calls visit for each direct operand of instr. A directive's body is not one.
func Operands(instr Instr, visit func(Expr)) {
	each := func(operands ...Expr) {
		for _, e := range operands {
			if e != nil {
				visit(e)
			}
		}
	}
	switch instr := instr.(type) {
	case *Begin:
		each(instr.Size)
	case *Store:
		each(instr.Addr, instr.Value)
	case *Copy:
		each(instr.Dst, instr.Src)
	case *Fill:
		each(instr.Dst, instr.Size)
	case *Call:
		each(instr.Target, instr.Dest)
		for _, arg := range instr.Args {
			each(arg.Value)
		}
	case *New:
		each(instr.Dest, instr.Size)
	case *Delete:
		each(instr.Pointer)
	case *Directive:
		for _, c := range instr.Clauses {
			each(c.Value)
			for _, it := range c.Iterators {
				each(it.Begin, it.End, it.Step)
			}
			for _, item := range c.Items {
				each(item.Base)
				for _, dim := range item.Dims {
					each(dim.Lower, dim.Length, dim.Stride, dim.Step)
				}
			}
		}
	}
}

// Inspect calls visit for e, which may be nil, and then for each of its subexpressions.
func Inspect(e Expr, visit func(Expr)) {
	if e == nil {
		return
	}
	visit(e)
	switch e := e.(type) {
	case *Load:
		Inspect(e.Addr, visit)
	case *Member:
		Inspect(e.Base, visit)
	case *Index:
		Inspect(e.Base, visit)
		Inspect(e.Index, visit)
		Inspect(e.Step, visit)
	case *Binary:
		Inspect(e.X, visit)
		Inspect(e.Y, visit)
	case *Convert:
		Inspect(e.X, visit)
	}
}

// Edges calls visit with the place of each block that b leads to, by an exception too.
func (b *Block) Edges(visit func(to **Block)) {
	for _, instr := range b.Instrs {
		if call, ok := instr.(*Call); ok && call.Unwind != nil {
			visit(&call.Unwind)
		}
	}
	switch exit := b.Exit.(type) {
	case *Jump:
		visit(&exit.To)
	case *Branch:
		visit(&exit.Then)
		visit(&exit.Else)
	case *Halt:
		if exit.Resume != nil {
			visit(&exit.Resume)
		}
	}
}
