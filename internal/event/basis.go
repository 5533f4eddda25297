package event

import "omplint/internal/ir"

// Basis is what a fault rests on beside one path: how the rest of the program treats that storage.
type Basis struct {
	Ground Ground
	// Class is the storage's name in all functions, such as "matrix::value". It is empty for a block
	// that no member or global holds.
	Class string
	// Names holds the identifiers by which another file could reach the storage. It is empty if none can.
	Names []string
	// Evidence lists the other places.
	Evidence []Step
}

// Ground is the sort of a Basis.
type Ground uint8

// The grounds.
const (
	// NothingElse says that no code in sight makes the map, the copy or the release that is missing.
	NothingElse Ground = iota
	// LeftOut is NothingElse for a member whose siblings one directive maps.
	LeftOut
	// AlwaysMapped says that the program maps all such storage when it allocates it.
	AlwaysMapped
	// OnlyOnDevice says that the program allocates all such storage on a device.
	OnlyOnDevice
	// OnlyFromAPI says that it is all page-locked or all managed, and OnlyPageable that it is all from the host's heap.
	OnlyFromAPI
	OnlyPageable
	// OthersFetch says that some entry leaves the device's copy newer, and that others fetch before they read.
	OthersFetch
	// OthersSend says that other entries send what they write, and that kernels rely on it.
	OthersSend
	// EitherWay says that the storage comes from a caller, and that it goes wrong whether or not that
	// has mapped it. Managed or pinned memory would make it right.
	EitherWay
	// AllocatedShorter says that all such storage is allocated with a smaller size.
	AllocatedShorter
)

// Cite returns a step that is evidence.
func Cite(kind StepKind, span ir.Span, name string) Step {
	return Step{Kind: kind, Span: span, Name: name, Count: -1}
}
