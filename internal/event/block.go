package event

import (
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file has the facts about device blocks, which a program allocates and copies by calls.

// Call is a call in a function of the user's. Name is that of the callee.
type Call struct {
	Name     string
	Span     ir.Span
	Function string
}

// Copy is a call that copies between the host and a block.
type Copy struct {
	Call
	// Host, Block and Size are its arguments. Each is invalid if it has none.
	Host, Block, Size ir.Span
	// Layer is the library that made it, if that is not the block's own API.
	Layer *model.API
}

// ByCalls is what a bad read has in place of a map, if calls copy its storage.
type ByCalls struct {
	// Twin is the storage on the other side. It is zero for a read of what nothing wrote.
	Twin Storage
	// Copy is the last copy between the two. It is zero if there was none, and they only have the same size.
	Copy Copy
	// Writer is the kernel or the routine that made the write which a host read misses.
	Writer Call
	// Reader is the library function that reads. It is zero if the program's own code does.
	Reader Call
}

// Excess is a copy or a fill that does not fit in its storage.
type Excess struct {
	Call   string
	Writes bool
	// Bytes is how far it reaches from the start of the storage, and Room how large that is. Both may be empty.
	Bytes, Room string
	// Factor is set if it is just so many times too long, and Element is the size of the pointer's elements, or 0.
	Factor, Element int64
}

// Direction says which ends of a copy lie on a device.
type Direction uint8

// The directions. Each bit is one end.
const (
	HostToHost Direction = iota
	HostToDevice
	DeviceToHost
	DeviceToDevice
)

// Misdirection is a copy whose stated direction contradicts its pointers.
type Misdirection struct {
	Stated, Actual Direction
	// Unknown has the bit of an end that may lie on either side.
	Unknown Direction
	// To and From name the pointers, and Kind is the argument that states the direction. All may be zero.
	To, From string
	Kind     ir.Span
}

// FreedUse is a use, at At, of a device block that has been freed.
type FreedUse struct {
	Fault
	// Freed is the call that freed it.
	Freed Call
	// Again says that the use frees it once more, and Write that it writes it.
	Again, Write bool
	// Consumer is the library function that uses it, or empty. InKernel says that a kernel does.
	Consumer string
	InKernel bool
}
