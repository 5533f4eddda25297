package lower_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"omplint/internal/ir"
)

// machine runs the IR of a program that computes with integers and pointers. An address is an
// object's number in the high half and an offset in the low half. It fails the test on whatever is
// unknown, out of bounds or no longer alive.
type machine struct {
	*testing.T
	unit      *ir.Unit
	functions map[ir.ID]*ir.Function
	objects   [][]byte
	statics   map[ir.ID]int64
	// symbols holds the function or class that each made-up address stands for.
	symbols []ir.ID
	output  strings.Builder
}

type frame struct {
	locals []int64
	result int64
}

func execute(t *testing.T, unit *ir.Unit) string {
	m := &machine{T: t, unit: unit, functions: map[ir.ID]*ir.Function{}, objects: [][]byte{nil}, statics: map[ir.ID]int64{}, symbols: []ir.ID{""}}
	for _, g := range unit.Globals {
		m.statics[g.ID] = m.allocate(g.Type.Size, 0)
	}
	for _, fn := range unit.Functions {
		m.functions[fn.Callee.ID] = fn
	}
	for _, role := range []ir.Role{ir.StaticInit, ir.Main, ir.StaticFini} {
		for _, fn := range unit.Functions {
			if fn.Role == role {
				m.run(fn, nil, 0)
			}
		}
	}
	return m.output.String()
}

const garbage = 0x5a

func (m *machine) allocate(size int64, fill byte) int64 {
	m.objects = append(m.objects, []byte(strings.Repeat(string(fill), int(size))))
	return int64(len(m.objects)-1) << 32
}

func (m *machine) bytes(addr, size int64) []byte {
	object, offset := addr>>32, int64(uint32(addr))
	if object <= 0 || object >= int64(len(m.objects)) || offset+size > int64(len(m.objects[object])) {
		m.Fatalf("%d bytes at %#x are not storage; the output so far:\n%s", size, addr, &m.output)
	}
	return m.objects[object][offset : offset+size]
}

func (m *machine) store(addr, size, value int64) {
	copy(m.bytes(addr, size), binary.LittleEndian.AppendUint64(nil, uint64(value)))
}

func (m *machine) load(addr int64, t *ir.Type) int64 {
	var word [8]byte
	copy(word[:], m.bytes(addr, t.Size))
	bits, spare := binary.LittleEndian.Uint64(word[:]), 64-8*t.Size
	if t.Unsigned {
		return int64(bits)
	}
	return int64(bits) << spare >> spare
}

func (m *machine) symbol(id ir.ID) int64 {
	if m.statics[id] == 0 {
		m.statics[id], m.symbols = int64(len(m.symbols)), append(m.symbols, id)
	}
	return m.statics[id]
}

// run calls fn, and returns its scalar result and whether it threw.
func (m *machine) run(fn *ir.Function, args []int64, dest int64) (int64, bool) {
	f := &frame{locals: make([]int64, len(fn.Locals))}
	hold := func(l *ir.Local, value int64) {
		f.locals[l.Index] = m.allocate(l.Type.Size, garbage)
		m.store(f.locals[l.Index], l.Type.Size, value)
	}
	for _, l := range fn.Locals {
		if l.Register || l == fn.Result {
			hold(l, dest)
		}
	}
	for i, param := range fn.Params {
		hold(param, args[i])
	}
	threw := m.graph(f, fn.Body)
	return f.result, threw
}

func (m *machine) graph(f *frame, g *ir.Graph) (threw bool) {
blocks:
	for b := g.Blocks[0]; ; {
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ir.Call); !ok {
				m.instr(f, instr)
			} else if m.call(f, call) {
				if b = call.Unwind; b == nil {
					return true
				}
				continue blocks
			}
		}
		switch exit := b.Exit.(type) {
		case *ir.Jump:
			b = exit.To
		case *ir.Branch:
			if b = exit.Then; m.value(f, exit.Cond) == 0 {
				b = exit.Else
			}
		case *ir.Return:
			if exit.Value != nil {
				f.result = m.value(f, exit.Value)
			}
			return false
		default:
			return true
		}
	}
}

func (m *machine) instr(f *frame, instr ir.Instr) {
	switch instr := instr.(type) {
	case *ir.Begin:
		size := instr.Local.Type.Size
		if instr.Size != nil {
			size = m.value(f, instr.Size)
		}
		f.locals[instr.Local.Index] = m.allocate(size, garbage)
	case *ir.End:
		m.objects[f.locals[instr.Local.Index]>>32] = nil
	case *ir.Store:
		m.store(m.value(f, instr.Addr), instr.Type.Size, m.value(f, instr.Value))
	case *ir.Copy:
		copy(m.bytes(m.value(f, instr.Dst), instr.Type.Size), m.bytes(m.value(f, instr.Src), instr.Type.Size))
	case *ir.Fill:
		filled := m.bytes(m.value(f, instr.Dst), m.value(f, instr.Size))
		if clear(filled); !instr.Zero {
			copy(filled, strings.Repeat(string(rune(garbage)), len(filled)))
		}
	case *ir.New:
		m.store(m.value(f, instr.Dest), 8, m.allocate(m.value(f, instr.Size), garbage))
	case *ir.Delete:
		m.objects[m.value(f, instr.Pointer)>>32] = nil
	case *ir.Directive:
		if instr.Body != nil {
			m.graph(f, instr.Body)
		}
	}
}

func (m *machine) call(f *frame, call *ir.Call) (threw bool) {
	var args []int64
	for _, arg := range call.Args {
		args = append(args, m.value(f, arg.Value))
	}
	if call.Callee != nil && call.Callee.Name == "printf" {
		fmt.Fprintf(&m.output, "line %d: %d\n", args[1], args[2])
		return false
	}
	fn := m.functions[m.target(f, call, args)]
	if fn == nil {
		m.Fatalf("%s: the callee has no body", call.Span)
	}
	var dest int64
	if call.Dest != nil {
		dest = m.value(f, call.Dest)
	}
	result, threw := m.run(fn, args, dest)
	if dest != 0 && fn.Result == nil && !threw {
		m.store(dest, fn.Callee.Result.Size, result)
	}
	return threw
}

func (m *machine) target(f *frame, call *ir.Call, args []int64) ir.ID {
	if call.Callee == nil {
		return m.symbols[m.value(f, call.Target)]
	}
	if !call.Virtual {
		return call.Callee.ID
	}
	for _, class := range m.unit.Classes {
		for _, o := range class.Overriders {
			if o.Method == call.Callee.ID && m.symbol(class.ID) == m.load(args[0], call.Args[0].Type) {
				return o.Final.ID
			}
		}
	}
	return ""
}

func (m *machine) value(f *frame, e ir.Expr) int64 {
	switch e := e.(type) {
	case *ir.Const:
		return e.Value
	case *ir.Literal:
		return m.symbol(ir.ID(e.Text))
	case *ir.LocalAddr:
		return f.locals[e.Local.Index]
	case *ir.GlobalAddr:
		return m.statics[e.Global.ID]
	case *ir.FuncAddr:
		return m.symbol(e.Callee.ID)
	case *ir.VTable:
		return m.symbol(e.Class)
	case *ir.Load:
		return m.load(m.value(f, e.Addr), e.Type)
	case *ir.Member:
		return m.value(f, e.Base) + e.Offset
	case *ir.Index:
		return m.value(f, e.Base) + m.value(f, e.Index)*m.value(f, e.Step)
	case *ir.Binary:
		return operate(e.Op, m.value(f, e.X), m.value(f, e.Y))
	}
	m.Fatalf("cannot compute a %T; the output so far:\n%s", e, &m.output)
	return 0
}

func operate(op ir.Op, x, y int64) int64 {
	switch {
	case op == ir.Div:
		return x / y
	case op == ir.Rem:
		return x % y
	case !op.IsComparison():
		return map[ir.Op]int64{
			ir.Add: x + y, ir.Sub: x - y, ir.Mul: x * y, ir.Shl: x << uint64(y), ir.Shr: x >> uint64(y), ir.And: x & y, ir.Or: x | y, ir.Xor: x ^ y,
		}[op]
	case map[ir.Op]bool{ir.Eq: x == y, ir.Ne: x != y, ir.Lt: x < y, ir.Le: x <= y, ir.Gt: x > y, ir.Ge: x >= y}[op]:
		return 1
	}
	return 0
}
