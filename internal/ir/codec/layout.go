// Package codec turns an ir.Unit, or other plain data with no maps, into bytes and back, keeping which pointers are equal.
//
// The format follows the IR's Go types, so only the build that wrote it can read it. A header
// counts the values of each type. That lets Decode allocate one array for each type and treat a
// pointer as an index, which matters since a run decodes a whole program to check one edit.
package codec

import (
	"reflect"
	"sync"
	"unsafe"

	"omplint/internal/ir"
)

// implementations lists the types that the IR's interfaces can hold.
var implementations = map[reflect.Type][]implementation{
	reflect.TypeFor[ir.Expr](): {
		as[ir.Expr, ir.Const](), as[ir.Expr, ir.Literal](), as[ir.Expr, ir.Unknown](), as[ir.Expr, ir.LocalAddr](),
		as[ir.Expr, ir.GlobalAddr](), as[ir.Expr, ir.FuncAddr](), as[ir.Expr, ir.VTable](), as[ir.Expr, ir.InContext](),
		as[ir.Expr, ir.Load](), as[ir.Expr, ir.Member](), as[ir.Expr, ir.Index](), as[ir.Expr, ir.Binary](),
		as[ir.Expr, ir.Convert](), as[ir.Expr, ir.GridValue](),
	},
	reflect.TypeFor[ir.Instr](): {
		as[ir.Instr, ir.Begin](), as[ir.Instr, ir.End](), as[ir.Instr, ir.Store](), as[ir.Instr, ir.Copy](),
		as[ir.Instr, ir.Fill](), as[ir.Instr, ir.Call](), as[ir.Instr, ir.New](), as[ir.Instr, ir.Delete](),
		as[ir.Instr, ir.Directive](),
	},
	reflect.TypeFor[ir.Exit](): {
		as[ir.Exit, ir.Jump](), as[ir.Exit, ir.Branch](), as[ir.Exit, ir.Return](), as[ir.Exit, ir.Throw](),
		as[ir.Exit, ir.Halt](),
	},
}

// implementation is a struct type whose pointers go into an interface.
type implementation struct {
	typ   reflect.Type
	store func(field, value unsafe.Pointer)
	pool  *pool
}

func as[Interface, Struct any]() implementation {
	return implementation{typ: reflect.TypeFor[Struct](), store: func(field, value unsafe.Pointer) {
		*(*Interface)(field) = any((*Struct)(value)).(Interface)
	}}
}

// pool is the values of one type that pointers, or else that slices, refer to.
type pool struct {
	index  int // in layout.pools
	typ    reflect.Type
	size   uintptr
	fields []field
}

// field is a part of a value that is no struct.
type field struct {
	kind            fieldKind
	offset          uintptr
	pool            *pool        // of a pointer or a slice
	typ             reflect.Type // of an interface
	implementations []implementation
}

type fieldKind uint8

const (
	byteField fieldKind = iota
	int16Field
	int32Field
	int64Field
	stringField
	pointerField
	sliceField
	interfaceField
)

// layout holds the pools, starting with that of the outermost value.
type layout struct {
	pools  []*pool
	byType map[reflect.Type]*pool // by the type of the pointer or the slice
}

// layouts maps a reflect.Type to its *layout.
var layouts sync.Map

func layoutOf[T any]() *layout {
	t := reflect.TypeFor[*T]()
	known, ok := layouts.Load(t)
	if !ok {
		l := &layout{byType: map[reflect.Type]*pool{}}
		l.poolOf(t)
		known, _ = layouts.LoadOrStore(t, l)
	}
	return known.(*layout)
}

func (l *layout) poolOf(reference reflect.Type) *pool {
	p := l.byType[reference]
	if p == nil {
		p = &pool{index: len(l.pools), typ: reference.Elem(), size: reference.Elem().Size()}
		l.byType[reference], l.pools = p, append(l.pools, p)
		p.fields = l.flatten(p.typ, 0)
	}
	return p
}

func (l *layout) flatten(t reflect.Type, offset uintptr) []field {
	f := field{offset: offset}
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		var fields []field
		for member := range t.Fields() {
			fields = append(fields, l.flatten(member.Type, offset+member.Offset)...)
		}
		return fields
	case kind == reflect.String:
		f.kind = stringField
	case kind == reflect.Pointer:
		f.kind, f.pool = pointerField, l.poolOf(t)
	case kind == reflect.Slice:
		f.kind, f.pool = sliceField, l.poolOf(t)
	case kind == reflect.Interface:
		f.kind, f.typ = interfaceField, t
		for _, impl := range implementations[t] {
			impl.pool = l.poolOf(reflect.PointerTo(impl.typ))
			f.implementations = append(f.implementations, impl)
		}
	case kind <= reflect.Uint64 && t.Size() == 1:
		f.kind = byteField
	case kind <= reflect.Uint64 && t.Size() == 2:
		f.kind = int16Field
	case kind <= reflect.Uint64 && t.Size() == 4:
		f.kind = int32Field
	case kind <= reflect.Uint64 && t.Size() == 8:
		f.kind = int64Field
	default:
		panic("codec: there is no encoding for the type " + t.String())
	}
	return []field{f}
}
