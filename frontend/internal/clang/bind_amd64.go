package clang

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// bind makes *function call the C function at address. The signatures that lowering uses for every
// node bypass purego's reflection. In the System V ABI a cursor or a type goes on the stack, after
// the six integer registers, and a result of that size goes to the address in the first register.
func bind(function any, address uintptr) {
	switch function := function.(type) {
	case *func(cxCursor) cxCursor:
		*function = func(c cxCursor) cxCursor { return fromCursor[cxCursor](address, c) }
	case *func(cxCursor) cxType:
		*function = func(c cxCursor) cxType { return fromCursor[cxType](address, c) }
	case *func(cxCursor) cxRange:
		*function = func(c cxCursor) cxRange { return fromCursor[cxRange](address, c) }
	case *func(cxCursor) cxLocation:
		*function = func(c cxCursor) cxLocation { return fromCursor[cxLocation](address, c) }
	case *func(cxCursor) int32:
		*function = func(c cxCursor) int32 {
			result, _, _ := purego.SyscallN(address, 0, 0, 0, 0, 0, 0, c.head(), c.data[0], c.data[1], c.data[2])
			return int32(result)
		}
	case *func(cxCursor) cxString:
		*function = func(c cxCursor) cxString {
			data, flags, _ := purego.SyscallN(address, 0, 0, 0, 0, 0, 0, c.head(), c.data[0], c.data[1], c.data[2])
			return cxString{data: data, flags: flags}
		}
	case *func(cxType) cxType:
		*function = func(t cxType) (result cxType) {
			_, _, _ = purego.SyscallN(address, uintptr(unsafe.Pointer(&result)), 0, 0, 0, 0, 0, uintptr(t.kind), t.data[0], t.data[1])
			return result
		}
	default:
		purego.RegisterFunc(function, address)
	}
}

func fromCursor[T cxCursor | cxType | cxRange | cxLocation](address uintptr, c cxCursor) (result T) {
	_, _, _ = purego.SyscallN(address, uintptr(unsafe.Pointer(&result)), 0, 0, 0, 0, 0, c.head(), c.data[0], c.data[1], c.data[2])
	return result
}

// head returns the cursor's first word.
func (c cxCursor) head() uintptr { return uintptr(uint32(c.kind)) | uintptr(uint32(c.xdata))<<32 }
