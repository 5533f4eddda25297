package event

import (
	"fmt"
	"regexp"
	"strings"

	"omplint/internal/ir"
)

// NeedlessTransfer is a copy between the host and a device that changes nothing which is read later, each time
// that it is made. At is the list item, the directive of an implicit map, or the call.
type NeedlessTransfer struct {
	Fault
	Transfer
	Why  Needlessness
	Size TransferSize
	// Loop is the innermost loop around the copy or, for the reasons that name a loop, that one. It is nil if there is none.
	Loop *TransferLoop
	// Earlier is the copy that has made the two sides equal, for Unchanged and SentAgain.
	Earlier ir.Span
	// Region is the map type of the data region that would do, for the reasons that ask for one.
	Region ir.MapType
	// Member is all that the kernel uses of a struct, for ForOneMember.
	Member UsedMember
	// IsLocal says that the construct alone proves it, whoever calls the function.
	IsLocal bool
	// MayBePresent says that a caller out of sight may have it on the device, so that nothing is copied.
	MayBePresent bool
	// IsUnusedByDevice says that no code on a device uses the copy, at any time.
	IsUnusedByDevice bool
}

// Transfer is the text that copies in one direction. Either Site or Call is set.
type Transfer struct {
	Site     Site
	Call     Copy
	ToDevice bool
	Trigger  Trigger
	// Deferred says that the host does not wait for it.
	Deferred bool
}

// TransferSize is the bytes of all executions of a copy. Least and Most are those of the ones with a constant size.
type TransferSize struct {
	Least, Most int64
	// IsUnbounded says that some have no constant size. Formula is set if all have that one, in the names of any function.
	IsUnbounded bool
	Formula     string
	// ElementsVary says that other instances of a template copy smaller elements than the Site shows.
	ElementsVary bool
}

// Trigger says what makes a copy happen.
type Trigger uint8

// The triggers.
const (
	// OnRequest is an update, a map with "always" of what is present, or a call.
	OnRequest Trigger = iota
	// WithMapping is the making of a device's copy, or its end.
	WithMapping
)

// Needlessness says why a copy is of no use. Of several reasons the first is given.
type Needlessness uint8

// The reasons.
const (
	// ForOneMember is a whole struct of which the kernel uses one member.
	ForOneMember Needlessness = iota
	// NeverUsed is a copy to the device that nothing there reads.
	NeverUsed
	// ConstantInLoop is storage that each pass of a loop sends, and that neither side writes in it.
	ConstantInLoop
	// RoundTripInLoop is storage that each pass of a loop maps and brings back, and that the host does not use in it.
	RoundTripInLoop
	// Unchanged is a copy of what the other side has already.
	Unchanged
	// NeverRead is a copy to the host that nothing there reads.
	NeverRead
	// WrittenOver is a copy to the device, all of which a kernel writes before anything reads it.
	WrittenOver
	// OnlyLastPassRead is a copy to the host in each pass of a loop, in which the host does not use it.
	OnlyLastPassRead
	// SentAgain is storage that the region just before had on the device with the same values.
	SentAgain
)

// NamesLoop reports whether the reason is about all passes of one loop.
func (n Needlessness) NamesLoop() bool {
	return n == ConstantInLoop || n == RoundTripInLoop || n == OnlyLastPassRead
}

// TransferLoop is a loop of the host's.
type TransferLoop struct {
	// Test is the first condition by which it is left, and TestsFirst says that each pass begins with that.
	Test       ir.Span
	TestsFirst bool
	Function   string
	// Passes is a number or an expression. It is empty if it is not known.
	Passes string
	// AlwaysRuns says that it has a pass each time that it is reached.
	AlwaysRuns bool
	// Escapes says that a return, a goto or an exception may leave it.
	Escapes bool
	// KeepsCopy says that the device's copy outlasts the loop, with the values of the last copy that the loop makes.
	KeepsCopy bool
}

// UsedMember is a member of a struct, as a kernel spells it.
type UsedMember struct {
	Name    string
	Bytes   int64
	Written bool
}

var simpleOperand = regexp.MustCompile(`^[\w.]+(->[\w.]+)*( *\* *[\w.]+(->[\w.]+)*)*$`)

// ElementSize returns the bytes of one element of a site's section, or 0 if it has no section or no constant size.
func (s Site) ElementSize() int64 {
	if s.Item != nil && len(s.Item.Dims) > 0 {
		if step, isConstant := s.Item.Dims[len(s.Item.Dims)-1].Step.(*ir.Const); isConstant {
			return step.Value
		}
	}
	return 0
}

// SizeFormula returns the bytes of a site's list item in the item's own words, such as "8 * n", or "".
func (s Site) SizeFormula() string {
	bytes, factors := s.ElementSize(), []string{}
	if bytes == 0 {
		return ""
	}
	for _, dim := range s.Item.Dims {
		switch length, isConstant := dim.Length.(*ir.Const); {
		case isConstant:
			bytes *= length.Value
		case dim.LengthText == "" || dim.Indirect:
			return ""
		case simpleOperand.MatchString(dim.LengthText):
			factors = append(factors, dim.LengthText)
		default:
			factors = append(factors, "("+dim.LengthText+")")
		}
	}
	if bytes != 1 || len(factors) == 0 {
		factors = append([]string{fmt.Sprint(bytes)}, factors...)
	}
	return strings.Join(factors, " * ")
}
