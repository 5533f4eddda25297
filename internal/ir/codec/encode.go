package codec

import (
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"

	"omplint/internal/ir"
)

// A reference to a value is written as one of these, or as firstIndex plus the value's index.
const (
	nilReference = iota
	newReference // the next value of its pool, whose fields follow those of all earlier ones
	firstIndex
)

type object struct {
	pool    *pool
	address unsafe.Pointer
}

type encoder struct {
	body    []byte
	counts  []int // by pool
	indices map[object]int
	queue   []object
	strings map[string]int
	text    []byte // each string's length and bytes
	rewrite func(string) string
}

// Encode returns the same bytes for units that are equal and share the same parts.
func Encode(unit *ir.Unit) []byte { return Marshal(unit, unchanged) }

func unchanged(s string) string { return s }

// Marshal is Encode for any type, and passes each string through a function.
func Marshal[T any](value *T, rewrite func(string) string) []byte {
	pools := layoutOf[T]().pools
	e := &encoder{counts: make([]int, len(pools)), indices: map[object]int{}, strings: map[string]int{}, rewrite: rewrite}
	e.reference(pools[0], unsafe.Pointer(value))
	for i := 0; i < len(e.queue); i++ {
		e.value(e.queue[i].pool, e.queue[i].address)
	}
	var header []byte
	for _, count := range append(e.counts, len(e.strings), len(e.text)) {
		header = binary.AppendUvarint(header, uint64(count))
	}
	return slices.Concat(header, e.text, e.body)
}

func (e *encoder) count(n int) { e.body = binary.AppendUvarint(e.body, uint64(n)) }

func (e *encoder) value(p *pool, address unsafe.Pointer) {
	for i := range p.fields {
		f := &p.fields[i]
		switch at := unsafe.Add(address, f.offset); f.kind {
		case byteField:
			e.body = append(e.body, *(*byte)(at))
		case int16Field:
			e.count(int(*(*uint16)(at)))
		case int32Field:
			e.body = binary.AppendUvarint(e.body, uint64(*(*uint32)(at)))
		case int64Field:
			e.body = binary.AppendVarint(e.body, *(*int64)(at))
		case stringField:
			e.string(*(*string)(at))
		case pointerField:
			e.reference(f.pool, *(*unsafe.Pointer)(at))
		case sliceField:
			e.slice(f.pool, *(*[]byte)(at))
		case interfaceField:
			e.dynamic(f, reflect.NewAt(f.typ, at).Elem().Elem())
		}
	}
}

func (e *encoder) string(s string) {
	index, known := e.strings[s]
	if !known {
		index = len(e.strings)
		e.strings[s] = index
		s = e.rewrite(s)
		e.text = append(binary.AppendUvarint(e.text, uint64(len(s))), s...)
	}
	e.count(index)
}

func (e *encoder) reference(p *pool, address unsafe.Pointer) {
	o := object{p, address}
	if address == nil {
		e.count(nilReference)
	} else if index, known := e.indices[o]; known {
		e.count(firstIndex + index)
	} else {
		e.indices[o], e.queue = e.counts[p.index], append(e.queue, o)
		e.counts[p.index]++
		e.count(newReference)
	}
}

// slice takes any slice, seen as one of bytes: its length still counts elements.
func (e *encoder) slice(p *pool, header []byte) {
	e.count(len(header))
	e.counts[p.index] += len(header)
	for i := range len(header) {
		e.value(p, unsafe.Add(unsafe.Pointer(unsafe.SliceData(header)), uintptr(i)*p.size))
	}
}

func (e *encoder) dynamic(f *field, pointer reflect.Value) {
	if !pointer.IsValid() {
		e.count(0)
		return
	}
	typ := pointer.Type().Elem()
	for i, impl := range f.implementations {
		if impl.typ == typ {
			e.count(1 + i)
			e.reference(impl.pool, pointer.UnsafePointer())
			return
		}
	}
	panic("codec: " + typ.String() + " is not listed among the implementations")
}
