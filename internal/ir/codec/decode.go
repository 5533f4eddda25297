package codec

import (
	"encoding/binary"
	"errors"
	"reflect"
	"unsafe"

	"omplint/internal/ir"
)

// ErrDamaged is the error for bytes that Encode did not write.
var ErrDamaged = errors.New("damaged IR")

// arena is the array that holds a pool's values.
type arena struct {
	start       unsafe.Pointer
	used, count uint64
}

type decoder struct {
	data    []byte
	at      int
	damaged bool
	arenas  []arena
	strings []string
	queue   []object
}

// Decode is safe on any bytes, but does not notice all damage: store a checksum beside them.
func Decode(data []byte) (*ir.Unit, error) { return Unmarshal[ir.Unit](data, unchanged) }

// Unmarshal is Decode for what Marshal wrote, and passes each string through a function.
func Unmarshal[T any](data []byte, rewrite func(string) string) (*T, error) {
	pools := layoutOf[T]().pools
	d := &decoder{data: data, arenas: make([]arena, len(pools))}
	for i, p := range pools {
		if count := d.below(uint64(len(data))); count > 0 {
			values := reflect.MakeSlice(reflect.SliceOf(p.typ), int(count), int(count))
			d.arenas[i] = arena{start: values.UnsafePointer(), count: count}
		}
	}
	d.readStrings(rewrite)
	value := (*T)(d.reference(pools[0]))
	for i := 0; i < len(d.queue) && !d.damaged; i++ {
		d.value(d.queue[i].pool, d.queue[i].address)
	}
	if d.damaged || value == nil || d.at != len(data) {
		return nil, ErrDamaged
	}
	return value, nil
}

func (d *decoder) number() uint64 {
	if d.at < len(d.data) && d.data[d.at] < 0x80 {
		d.at++
		return uint64(d.data[d.at-1])
	}
	value, n := binary.Uvarint(d.data[d.at:])
	d.damaged = d.damaged || n <= 0
	d.at += max(n, 0)
	return value
}

// below reads a number that must be less than limit, or else gives 0.
func (d *decoder) below(limit uint64) uint64 {
	if value := d.number(); value < limit {
		return value
	}
	d.damaged = true
	return 0
}

func (d *decoder) readStrings(rewrite func(string) string) {
	d.strings = make([]string, max(1, d.below(uint64(len(d.data)))))
	size := d.below(uint64(len(d.data)))
	start, end := d.at, min(len(d.data), d.at+int(size))
	text := string(d.data[start:end])
	for i := 0; i < len(d.strings) && d.at < end; i++ {
		length := int(d.below(size))
		if d.at+length > end {
			break
		}
		d.strings[i] = rewrite(text[d.at-start:][:length])
		d.at += length
	}
	d.damaged = d.damaged || d.at != end
}

func (d *decoder) value(p *pool, address unsafe.Pointer) {
	for i := range p.fields {
		f := &p.fields[i]
		switch at := unsafe.Add(address, f.offset); f.kind {
		case byteField:
			if d.at == len(d.data) {
				d.damaged = true
				return
			}
			*(*byte)(at) = d.data[d.at]
			d.at++
		case int16Field:
			*(*uint16)(at) = uint16(d.number())
		case int32Field:
			*(*uint32)(at) = uint32(d.number())
		case int64Field:
			zigzag := d.number()
			*(*int64)(at) = int64(zigzag>>1) ^ -int64(zigzag&1)
		case stringField:
			*(*string)(at) = d.strings[d.below(uint64(len(d.strings)))]
		case pointerField:
			*(*unsafe.Pointer)(at) = d.reference(f.pool)
		case sliceField:
			d.slice(f.pool, (*[]byte)(at))
		case interfaceField:
			if choice := d.below(uint64(1 + len(f.implementations))); choice > 0 {
				impl := &f.implementations[choice-1]
				impl.store(at, d.reference(impl.pool))
			}
		}
	}
}

// take returns the next n values of a pool, or nil if it has too few left.
func (d *decoder) take(p *pool, n uint64) unsafe.Pointer {
	a := &d.arenas[p.index]
	if n > a.count-a.used {
		d.damaged = true
		return nil
	}
	a.used += n
	return unsafe.Add(a.start, uintptr(a.used-n)*p.size)
}

func (d *decoder) reference(p *pool) unsafe.Pointer {
	a := &d.arenas[p.index]
	switch code := d.below(firstIndex + a.used); code {
	case nilReference:
		return nil
	case newReference:
		address := d.take(p, 1)
		d.queue = append(d.queue, object{p, address})
		return address
	default:
		return unsafe.Add(a.start, uintptr(code-firstIndex)*p.size)
	}
}

// slice fills in any slice, seen as one of bytes. It has no spare room, so that appending copies.
func (d *decoder) slice(p *pool, header *[]byte) {
	n := d.number()
	if n == 0 {
		return
	}
	start := d.take(p, n)
	if start == nil {
		return
	}
	*header = unsafe.Slice((*byte)(start), n)
	for i := range uintptr(n) {
		d.value(p, unsafe.Add(start, i*p.size))
	}
}
