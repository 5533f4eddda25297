package event

import "omplint/internal/ir"

// Offload is a kernel or a transfer, and how far the execution could check it.
type Offload struct {
	Kind OffloadKind
	// Span is the whole directive, or the call.
	Span ir.Span
	// Name is the directive's or the called function's, and Function that of the function it is in.
	Name, Function string
	// Executed says that some path ran it.
	Executed bool
	// Gap is why it does not count as checked. It is zero if it was executed, and the origin and the
	// mapping of all that it touched were known each time.
	Gap Loss
	// Partly says that, despite the gap, it was checked on some path or for some caller.
	Partly bool
	// ForAnyCaller says that it was checked with its own function as the entry.
	ForAnyCaller bool
}

// OffloadKind tells kernels from transfers.
type OffloadKind uint8

// The kinds of offload.
const (
	KernelLaunch OffloadKind = iota
	// DataDirective is a transfer by a directive that maps, unmaps or updates.
	DataDirective
	// LibraryCopy is a transfer by a call, to or from a device or under way after the call returns.
	LibraryCopy
)

// Checked reports whether the execution knew enough to find the faults of o.
func (o Offload) Checked() bool { return o.Gap.Reason == NoLoss }

// Merge returns what holds of one offload that two programs, or two instances of a template, have.
// A run for unknown callers, or none, gives way to a run from main, unless it was checked for them all.
func (o Offload) Merge(other Offload) Offload {
	switch mine, theirs := o.Gap.Reason.isProvisional(), other.Gap.Reason.isProvisional(); {
	case o.ForAnyCaller:
		return o
	case other.ForAnyCaller:
		return other
	case o.Executed != other.Executed && o.Executed, theirs && !mine:
		return o
	case o.Executed != other.Executed, mine && !theirs:
		return other
	}
	partly := o.Checked() || o.Partly || other.Checked() || other.Partly
	if o.Checked() {
		o = other
	}
	o.Partly = partly && !o.Checked()
	return o
}

// Kernel is the short form of an Offload that is a kernel.
type Kernel struct {
	Span  ir.Span
	Known bool
}

// Kernels returns the kernels among some offloads.
func Kernels(offloads []Offload) (kernels []Kernel) {
	for _, o := range offloads {
		if o.Kind == KernelLaunch {
			kernels = append(kernels, Kernel{o.Span, o.Checked()})
		}
	}
	return kernels
}

// Loss says why and where the execution stopped knowing something.
type Loss struct {
	Reason LossReason
	At     ir.Span // may be invalid
	// Function is the function that the reason speaks of, if it speaks of one.
	Function string
	// Storage names what became unknown. It may be empty.
	Storage string
}

// LossReason is a kind of Loss.
type LossReason uint8

// The reasons. Each comment says what At and Function are.
const (
	NoLoss LossReason = iota

	// The offload was not run on a device.
	NotReached     // no path in Function, which holds the offload, gets past the test or the call at At
	RunsOnlyOnHost // an if or device clause of the directive at At picks the host on every path
	FarFromEdit    // only the code around an edit was run; there is no At and no Function
	Abandoned      // an internal error ended the analysis of Function, which starts at At

	// Code out of sight.
	NoBody       // At calls Function, of which no analysed file has the body
	NoModel      // At calls Function, from a system header, which has no model
	Modelled     // At calls Function, whose model does not say what becomes of the storage
	IndirectCall // At calls through a pointer, or calls the virtual Function, with no one known target
	Recursion    // At calls Function while it is running
	NoCaller     // the storage comes from the callers of Function, which starts at At and which no path from a main reached
	NoDefinition // At declares a global that no analysed file defines

	// Storage that cannot be followed.
	UnknownElement    // At loads a pointer from an element of an array or a container that is not known
	LaterRow          // a loop fills a table of pointers at At, of which only the first row is followed
	ChangedInLoop     // the loop at At changes a pointer from pass to pass
	PathsDisagree     // paths that map the storage differently, or on which a pointer differs, fork at At and are joined
	UnknownPointer    // At uses or stores through a pointer that leads to no one known object
	UnknownOverlap    // the section or the device at At cannot be compared with what is mapped
	UnknownAttachment // the runtime may translate pointers in the storage for the map at At, in a way that is not followed
	AttachedByHand    // At puts a device address in the storage, so that its copies differ
	Unsupported       // the code at At uses a feature that is not followed, which Function names
	UnknownCondition  // whether the storage is mapped rests on the test at At, whose value was lost
	AfterFault        // a fault at At, which is reported, leaves the storage in an undefined state

	// Bounds. At is the call of Function that was not followed, or else a place in Function.
	StepLimit
	DepthLimit
	SteppedOver
	ValueLimit // an object has more separate values, or copies of copies, than are kept
)

// isProvisional reports whether a run of another program may well do better.
func (r LossReason) isProvisional() bool { return r == NoCaller || r == NotReached || r == FarFromEdit }

// Cutoff is a function in which a bound made the execution drop work.
type Cutoff struct {
	Function string
	Span     ir.Span
	Bound    Bound
}

// The sizes at which PendingBound, BufferBound and StaleRangeBound are met.
const (
	MaxPending     = 96
	MaxBuffers     = 96
	MaxStaleRanges = 24
)

// Bound is a limit on the execution.
type Bound uint8

// The bounds.
const (
	StepBound Bound = iota
	DepthBound
	// InternalError is a defect of the analyzer, after which the function counts as not analysed.
	InternalError
	// LongRunBound steps over long calls, whose functions are run apart. It rises with the steps.
	LongRunBound
	// PendingBound forgets the oldest pending operations.
	PendingBound
	// BufferBound forgets some of the buffers of one operation.
	BufferBound
	// StaleRangeBound forgets some of an object's ranges that are out of date.
	StaleRangeBound
	// RecursionBound leaves out the calls that a function makes of itself.
	RecursionBound
	// RaceBound leaves the rest of a kernel out of the search for races.
	RaceBound
	// LedgerBound leaves the copies of a long entry out of the search for those that are needless.
	LedgerBound
)
