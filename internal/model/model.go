// Package model describes library functions to the analyzers, as data. The built-in models and
// those in a user's configuration share one format, which docs/models.md defines.
package model

// Function is the model of one function, or of one of its overloads.
type Function struct {
	API *API
	// Layer is the library that declares the function, if that works through API.
	Layer *API
	// Effects happen in order. A function does nothing else to its arguments, and a result that no
	// effect sets is unknown.
	Effects []Effect
}

// Hazard is how grave it is to disturb a buffer that an operation still uses.
type Hazard uint8

// The hazards.
const (
	Harmless Hazard = iota // the operation is done with the buffer when the call returns
	Unportable
	Likely
	Certain
)

// Effect is one thing that a function does, if When is nil or not zero.
type Effect struct {
	When   Expr
	Action Action
}

// Action is one of the types below. An optional Expr is nil when absent. A place is an Expr that
// can be assigned: Result, Var, Deref, Field, Element or a call of Slot, QueueIn, Byte, State, Setting,
// Attribute or DefaultDevice.
type Action interface{ isAction() }

// Buffer is Size bytes at Pointer, or an unknown stretch from Pointer on if Size is nil or a
// negative constant. If Rows is set, it is that many rows of Size bytes, which start Pitch bytes apart.
type Buffer struct{ Pointer, Size, Pitch, Rows Expr }

// Space is the memory that a pointer must lead to.
type Space uint8

// The spaces.
const (
	HostSpace Space = iota
	AnySpace        // the function tells host and device pointers apart by itself
	DeviceSpace
)

// Access reads or writes a buffer before the call returns. If Device is set, the buffer is in that
// OpenMP device's memory, which is the host's for the initial device, and Space is ignored.
type Access struct {
	Buffer Buffer
	Write  bool
	// Maybe says that the function may leave some or all of the buffer alone.
	Maybe bool
	Zero  bool // a write of zeros
	// Atomic says that it does not conflict with another access that is.
	Atomic bool
	// OnlyIf is a condition without which there is no access.
	OnlyIf Expr
	Space  Space
	Device Expr
}

// Copy reads From and writes To, carrying the values over. The devices are as for Access.
type Copy struct {
	To, From, Size       Expr
	Space                Space
	ToDevice, FromDevice Expr
}

// Memory is a kind of allocation.
type Memory uint8

// The kinds of memory.
const (
	HeapMemory Memory = iota
	PinnedMemory
	ManagedMemory
	DeviceMemory  // of the OpenMP device in Allocate.Device if that is set, else of the API
	ForeignMemory // from an allocator that may do anything, mapping included
)

// Allocate makes a block and puts its address in Into.
type Allocate struct {
	Into, Size Expr
	Memory     Memory
	Device     Expr
	Zeroed     bool
	// Contained says that a container owns the block.
	Contained bool
	// Tracked says that the models describe all that the library does to the block, and how it is freed.
	Tracked bool
	// Replaces is a block whose content moves into the new one and which is then freed.
	Replaces Expr
}

// Free ends a block. With Destroy, the destructor of the class's first template argument runs first.
type Free struct {
	Pointer Expr
	Destroy bool
	// HostOnly says that a device's block must not be given, and DeviceOnly that pageable memory must not.
	HostOnly, DeviceOnly bool
	Device               Expr // the OpenMP device whose memory it must be
}

// Fit says that a buffer which a copy or a fill reads or writes must lie in one object.
type Fit struct {
	Buffer Buffer
	Write  bool
}

// Direct says where the ends of a copy must lie. Kind is from 0 to 3, with bit 0 set if To is on a device and
// bit 1 if From is. Any other says nothing.
type Direct struct{ To, From, Kind Expr }

// ForgetBlocks is Forget for all the tracked blocks of the API.
type ForgetBlocks struct{}

// Pin makes the storage that Pointer leads to page-locked.
type Pin struct{ Pointer Expr }

// Revoke takes the block that Pointer leads to away from the host, as an unmap does. Undo gives it back.
type Revoke struct {
	Pointer Expr
	Undo    bool
}

// Assign puts a value in a place.
type Assign struct{ Place, Value Expr }

// Forget treats what Pointer leads to as if code out of sight had got hold of it.
type Forget struct{ Pointer Expr }

// PassOn treats one argument, or the whole call if that is nil, as a system function with no model would.
type PassOn struct{ Argument Expr }

// WriteThrough may write all that the pointers in the storage at Pointer lead to.
type WriteThrough struct{ Pointer Expr }

// Callable is a function, a closure or what Keep made, with the arguments for it: Args, then the
// objects that Objects lead to, and then the call's own from number Rest on, if that is above 0.
type Callable struct {
	Function      Expr
	Args, Objects []Expr
	Rest          int
}

// Invoke calls a callable before the call returns, in a new thread, or when the program exits. Its
// result is the call's own if Returns is set, or is put at the address Into.
type Invoke struct {
	Callable
	AtExit, Thread, Returns bool
	Into                    Expr
}

// Keep copies a callable with its arguments, and puts a pointer to the copy in Into.
type Keep struct {
	Callable
	Into Expr
}

// Construct builds a container's element at Pointer, from the one at From if that is set.
type Construct struct{ Pointer, From Expr }

// Destroy runs the destructor of what Pointer leads to, which is an element unless its type says otherwise.
type Destroy struct{ Pointer Expr }

// Repeat runs the next Length effects for each Index below Count. Over is the block whose elements
// they visit, if those exist already.
type Repeat struct {
	Index       Var
	Count, Over Expr
	Length      int
}

// Print reads the strings that a printf format, if it is a literal, takes from the arguments that
// start at First. StringArguments tells which those are.
type Print struct {
	Format Expr
	First  int
}

// Scan writes one value through each of the arguments from First on.
type Scan struct{ First int }

// Lock waits for other threads or keeps them out. Mutex, if set, leads to the lock that it then holds.
type Lock struct{ Mutex Expr }

// Unlock gives back the lock that Mutex leads to.
type Unlock struct{ Mutex Expr }

// Halt ends the program.
type Halt struct{}

// Associate makes host storage present on an OpenMP device, or with Undo ends that.
type Associate struct {
	Host, DevicePointer, Size, Device Expr
	Undo                              bool
}

func (Access) isAction()       {}
func (Copy) isAction()         {}
func (Allocate) isAction()     {}
func (Free) isAction()         {}
func (Fit) isAction()          {}
func (Direct) isAction()       {}
func (ForgetBlocks) isAction() {}
func (Pin) isAction()          {}
func (Revoke) isAction()       {}
func (Assign) isAction()       {}
func (WriteThrough) isAction() {}
func (Forget) isAction()       {}
func (PassOn) isAction()       {}
func (Invoke) isAction()       {}
func (Keep) isAction()         {}
func (Construct) isAction()    {}
func (Destroy) isAction()      {}
func (Repeat) isAction()       {}
func (Print) isAction()        {}
func (Scan) isAction()         {}
func (Lock) isAction()         {}
func (Unlock) isAction()       {}
func (Halt) isAction()         {}
func (Associate) isAction()    {}
