package ir

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// Print writes u for people to read. The form is not stable. Each instruction that has a place
// ends in its line and column.
func Print(w io.Writer, u *Unit) error {
	p := &printer{classes: map[ID]string{}}
	for _, fn := range u.Functions {
		if fn.Callee.Method {
			if record := fn.Callee.Params[0].Elem.Record; record != nil {
				p.classes[record.ID] = record.Name
			}
		}
	}
	for _, g := range u.Globals {
		p.global(g)
	}
	for _, c := range u.Classes {
		p.line("class %s", p.className(c.ID))
		for _, o := range c.Overriders {
			p.line("  %s -> %s", o.Method[strings.LastIndexByte(string(o.Method), '|')+1:], o.Final.Name)
		}
	}
	for _, v := range u.Variants {
		p.line("variant of %s: %s %s%s", v.Base, v.Callee.Name, v.Context, flag(len(v.DevicePointers) > 0, fmt.Sprint(v.DevicePointers)))
	}
	for _, m := range u.Mappers {
		p.function("mapper", m.Name, m.Expand)
	}
	for _, fn := range u.Functions {
		p.function("func", fn.Callee.Name, fn)
	}
	for _, fn := range u.SystemFunctions {
		p.function("system func", fn.Callee.Name, fn)
	}
	_, err := io.WriteString(w, strings.TrimPrefix(p.text.String(), "\n"))
	return err
}

type printer struct {
	text    strings.Builder
	indent  string
	classes map[ID]string
	// shared holds the names that several locals of the current function have.
	shared map[string]bool
}

func (p *printer) line(format string, args ...any) {
	fmt.Fprintf(&p.text, "%s%s\n", p.indent, fmt.Sprintf(format, args...))
}

// className returns the name for a Class, with the offset of a table that is not the first.
func (p *printer) className(id ID) string {
	if i := strings.LastIndexByte(string(id), '+'); i >= 0 && p.classes[id] == "" {
		return p.classes[id[:i]] + string(id[i:])
	}
	return p.classes[id]
}

func (p *printer) at(span Span, format string, args ...any) {
	p.line("  %s  @%d:%d", fmt.Sprintf(format, args...), span.Line, span.Col)
}

// flag returns a space and word if set is true.
func flag(set bool, word string) string {
	if set {
		return " " + word
	}
	return ""
}

func (c Context) String() string {
	return [...]string{"elsewhere", "on host", "on device", "in dispatch"}[c]
}

func (p *printer) global(g *Global) {
	p.line("global %s: %s%s%s%s%s%s", g.Name, typeName(g.Type), flag(g.Space != HostMemory, g.Space.String()), flag(!g.Defined, "extern"), flag(g.Internal, "internal"),
		[...]string{"", " declare-target", " link", " local"}[g.Linkage], flag(g.Allocator != "", "allocator("+g.Allocator+")"))
}

// typeName leaves out the places by which Clang names closures and unnamed records.
func typeName(t *Type) string {
	var name strings.Builder
	for rest := t.Name; ; {
		before, after, found := strings.Cut(rest, " at ")
		name.WriteString(before)
		if !found {
			return name.String()
		}
		rest = after[max(0, strings.IndexByte(after, ')')):]
	}
}

func (p *printer) function(keyword, name string, fn *Function) {
	p.shared = map[string]bool{}
	for _, local := range fn.Locals {
		_, seen := p.shared[local.Name]
		p.shared[local.Name] = seen
	}
	params := make([]string, len(fn.Params))
	for i, param := range fn.Params {
		params[i] = p.local(param) + ": " + typeName(param.Type)
	}
	result := flag(fn.Callee.Result.Kind != Void, typeName(fn.Callee.Result))
	if fn.Result != nil {
		result += " at " + p.local(fn.Result)
	}
	role := [...]string{"", " main", " static-init", " static-fini", " constructor", " destructor", " thunk"}[fn.Role]
	role += [...]string{"", " __device__", " __host__ __device__", " __global__"}[fn.Callee.Space] + flag(fn.HidesDeviceCode, "hides-device-code")
	p.line("\n%s %s(%s)%s%s%s  @%s:%d:%d", keyword, name, strings.Join(params, ", "), result, flag(fn.Internal, "internal"), role,
		filepath.Base(fn.Span.File), fn.Span.Line, fn.Span.Col)
	p.graph(fn.Body)
}

func (p *printer) graph(g *Graph) {
	for _, b := range g.Blocks {
		if len(g.Blocks) > 1 {
			p.line("b%d:", b.Index)
		}
		for _, instr := range b.Instrs {
			p.instr(instr)
		}
		p.exit(b.Exit)
	}
}

func (p *printer) instr(instr Instr) {
	switch instr := instr.(type) {
	case *Begin:
		p.line("  begin %s: %s%s%s", p.local(instr.Local), typeName(instr.Local.Type), flag(instr.Size != nil, "size "+p.expr(instr.Size)),
			flag(instr.Local.Allocator != "", "allocator("+instr.Local.Allocator+")"))
	case *End:
		p.at(instr.Span, "end %s", p.local(instr.Local))
	case *Store:
		p.at(instr.Span, "store %s, %s", p.expr(instr.Addr), p.expr(instr.Value))
	case *Copy:
		p.at(instr.Span, "copy %s, %s, %d", p.expr(instr.Dst), p.expr(instr.Src), instr.Type.Size)
	case *Fill:
		p.at(instr.Span, "fill %s, %s%s", p.expr(instr.Dst), p.expr(instr.Size), flag(instr.Zero, "zero"))
	case *New:
		p.at(instr.Span, "new %s -> %s", p.expr(instr.Size), p.expr(instr.Dest))
	case *Delete:
		p.at(instr.Span, "delete %s", p.expr(instr.Pointer))
	case *Call:
		p.call(instr)
	case *Directive:
		p.directive(instr)
	}
}

func (p *printer) call(c *Call) {
	name := "*" + p.expr(c.Target)
	if c.Callee != nil {
		name = c.Callee.Name
	}
	args := make([]string, len(c.Args))
	for i, arg := range c.Args {
		args[i] = p.expr(arg.Value)
	}
	unwind := ""
	if c.Unwind != nil {
		unwind = fmt.Sprintf(" unwind b%d", c.Unwind.Index)
	}
	if c.Builds != nil {
		unwind += " builds " + c.Builds.Name
	}
	p.at(c.Span, "call%s %s(%s)%s%s", flag(c.Virtual, "virtual"), name, strings.Join(args, ", "), flag(c.Dest != nil, "-> "+p.expr(c.Dest)), unwind)
}

func (p *printer) exit(exit Exit) {
	switch exit := exit.(type) {
	case *Jump:
		p.line("  jump b%d", exit.To.Index)
	case *Branch:
		p.at(exit.Span, "if %s then b%d else b%d", p.expr(exit.Cond), exit.Then.Index, exit.Else.Index)
	case *Return:
		p.at(exit.Span, "return%s%s", flag(exit.Value != nil, p.expr(exit.Value)), flag(exit.Last, "last"))
	case *Throw:
		p.at(exit.Span, "throw")
	case *Halt:
		if exit.Resume == nil {
			p.line("  halt")
		} else {
			p.line("  halt, then b%d", exit.Resume.Index)
		}
	}
}

func (p *printer) directive(d *Directive) {
	p.at(d.Span, "%s %s%s", d.Model.Sentinel(), d.Name, flag(d.Label != "", d.Label))
	for _, c := range d.Clauses {
		p.line("    | %s%s%s%s%s%s%s", c.Name, flag(c.Argument != "", c.Argument), flag(c.Always, "always"), flag(c.Present, "present"), flag(c.Zero, "zero"),
			flag(c.MapType != MapOmitted, c.MapType.String()), flag(c.Value != nil, p.expr(c.Value)))
		for _, it := range c.Iterators {
			p.line("    |   iterator %s = %s : %s : %s", p.local(it.Local), p.expr(it.Begin), p.expr(it.End), p.expr(it.Step))
		}
		for _, item := range c.Items {
			p.line("    |   %s = %s%s: %s", item.Text, p.expr(item.Base), p.dims(item.Dims), typeName(item.Type))
		}
	}
	if d.Body != nil {
		indent := p.indent
		p.indent += "    "
		p.graph(d.Body)
		p.indent = indent
	}
}

func (p *printer) dims(dims []Dim) string {
	var text strings.Builder
	for _, d := range dims {
		fmt.Fprintf(&text, "%s [%s", flag(d.Indirect, "->"), p.expr(d.Lower))
		if !d.Subscript {
			text.WriteString(" : " + p.expr(d.Length))
		}
		if stride := p.expr(d.Stride); stride != "1" {
			text.WriteString(" : " + stride)
		}
		fmt.Fprintf(&text, "]*%s", p.expr(d.Step))
	}
	return text.String()
}

func (p *printer) local(l *Local) string {
	switch {
	case l.Register:
		return fmt.Sprintf("r%d", l.Index)
	case l.Name == "":
		return fmt.Sprintf("t%d", l.Index)
	case p.shared[l.Name]:
		return fmt.Sprintf("%s.%d", l.Name, l.Index)
	}
	return l.Name
}

// expr writes the load of a variable as its bare name.
func (p *printer) expr(e Expr) string {
	switch e := e.(type) {
	case *Const:
		return fmt.Sprint(e.Value)
	case *Literal:
		return e.Text
	case *Unknown:
		return "unknown"
	case *LocalAddr:
		return "&" + p.local(e.Local)
	case *GlobalAddr:
		return "&::" + e.Global.Name
	case *FuncAddr:
		return "&" + e.Callee.Name
	case *VTable:
		return "vtable(" + p.classes[e.Class] + ")"
	case *GridValue:
		return e.String()
	case *InContext:
		return "(" + e.Context.String() + ")"
	case *Load:
		switch e.Addr.(type) {
		case *LocalAddr, *GlobalAddr:
			return p.expr(e.Addr)[1:]
		}
		return "load(" + p.expr(e.Addr) + ")"
	case *Member:
		return fmt.Sprintf("member(%s, %s%+d)", p.expr(e.Base), e.Name, e.Offset)
	case *Index:
		return fmt.Sprintf("index(%s, %s, %s%s)", p.expr(e.Base), p.expr(e.Index), p.expr(e.Step), flag(e.Len > 0, fmt.Sprint("of ", e.Len)))
	case *Binary:
		if e.Float {
			return fmt.Sprintf("(%s %s. %s)", p.expr(e.X), e.Op, p.expr(e.Y))
		}
		return fmt.Sprintf("(%s %s %s)", p.expr(e.X), e.Op, p.expr(e.Y))
	case *Convert:
		return typeName(e.To) + "(" + p.expr(e.X) + ")"
	}
	return "nil"
}
