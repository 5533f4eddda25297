// Package clang binds the part of libclang's C API that the frontend needs. It loads the library
// at run time, without cgo, and serves versions 15 and later.
package clang

import (
	"fmt"
	"runtime"
	"structs"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// The C structs that libclang passes by value. Their pointers lead to C memory.
type (
	cxCursor struct {
		_     structs.HostLayout
		kind  int32
		xdata int32
		data  [3]uintptr
	}
	cxType struct {
		_    structs.HostLayout
		kind int32
		_    int32
		data [2]uintptr
	}
	cxLocation struct {
		_    structs.HostLayout
		data [2]uintptr
		raw  uint32
		_    uint32
	}
	cxRange struct {
		_          structs.HostLayout
		data       [2]uintptr
		begin, end uint32
	}
	cxString struct {
		_     structs.HostLayout
		data  uintptr
		flags uintptr
	}
	cxToken struct {
		_    structs.HostLayout
		ints [4]uint32
		data uintptr
	}
	cxUnsavedFile struct {
		_        structs.HostLayout
		name     *byte
		contents *byte
		length   uint64
	}
)

// Library is a loaded libclang. It is never unloaded.
type Library struct {
	api
	index uintptr

	// C cannot call a closure, so one walk at a time leaves its receiver here.
	walking      sync.Mutex
	receive      func(c, parent cxCursor) uintptr
	childVisitor uintptr
	fieldVisitor uintptr
}

// Load loads the libclang at path.
func Load(path string) (*Library, error) {
	runtime.LockOSThread() // dlerror knows only its own thread's failure
	defer runtime.UnlockOSThread()
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, err
	}
	lib := &Library{}
	for name, function := range lib.required() {
		address, err := purego.Dlsym(handle, name)
		if err != nil {
			return nil, fmt.Errorf("%s is not libclang 15 or later", path)
		}
		bind(function, address)
	}
	for name, function := range lib.optional() {
		if address, err := purego.Dlsym(handle, name); err == nil {
			bind(function, address)
		}
	}
	lib.childVisitor = purego.NewCallback(func(c, parent cxCursor, _ uintptr) uintptr { return lib.receive(c, parent) })
	lib.fieldVisitor = purego.NewCallback(func(c cxCursor, _ uintptr) uintptr { return lib.receive(c, cxCursor{}) })

	// An index that leaves out precompiled declarations lists a unit's declarations as the parser
	// handed them over, so the instantiated functions are among them.
	lib.index = lib.createIndex(1, 0)
	// Clang's crash recovery would take over the signals that Go's runtime needs.
	lib.toggleCrashRecovery(0)
	return lib, nil
}

// Version returns a line such as "Debian clang version 22.1.8".
func (lib *Library) Version() string { return lib.take(lib.getClangVersion()) }

// take copies a string that libclang returned and frees it.
func (lib *Library) take(s cxString) string {
	defer lib.disposeString(s)
	start := lib.getCString(s)
	if start == nil {
		return ""
	}
	n := 0
	for *(*byte)(unsafe.Add(start, n)) != 0 {
		n++
	}
	return string(unsafe.Slice((*byte)(start), n))
}
