// Package traffic says what crosses the bus each time that a kernel runs on a device. The HTML page
// and the editor take both the sums and the sentences from here.
//
// For "#pragma omp target map(to: a[0:n]) map(from: c)" inside a data region that holds a, [Of] gives
// a [Kernel] with no copy to the device, and one of c to the host.
// The names and the sizes hold the user's text as it is, so whoever writes them out must escape them.
package traffic

import (
	"slices"
	"strconv"
	"strings"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Kernel is a kernel's directive with its traffic.
type Kernel struct {
	coverage.Item
	ToDevice, ToHost Flow
}

// Flow is what crosses in one direction.
type Flow struct {
	Copies []Copy
	// Scalars says that numbers or pointers go along as the kernel's arguments.
	Scalars bool
	// SharesMemory says that the kernel uses the host's storage, whose pages may move with no copy.
	SharesMemory bool
	// Incomplete says that the kernel was not checked, so that Copies may lack some.
	Incomplete bool
}

// Copy is a variable or a section that crosses.
type Copy struct {
	Name string
	// Bytes is 0 unless it is one constant. Formula then gives the size, if it has a spelling.
	Bytes   int64
	Formula string
	When    When
}

// When says on which of a kernel's runs a copy is made.
type When uint8

// The cases.
const (
	EachTime When = iota
	// UnlessPresent is a copy on some runs, and a change of the count on others.
	UnlessPresent
	// Sometimes is a copy on some runs, while on others the section is empty or its memory is shared.
	Sometimes
	// Unknown is a copy that depends on code out of sight.
	Unknown
)

// Of returns the traffic of some kernels, in their order. The effects may be those of any
// directives, from any number of programs.
func Of(kernels coverage.Items, effects []event.Effect) (list []Kernel) {
	byDirective := map[ir.Span][]event.Effect{}
	for _, e := range effects {
		byDirective[e.Directive] = append(byDirective[e.Directive], e)
	}
	for _, item := range kernels {
		list = append(list, kernelOf(item, event.MergeEffects(byDirective[item.Span])))
	}
	return list
}

func kernelOf(item coverage.Item, effects []event.Effect) Kernel {
	const passed = event.PassesByValue | event.Translates | event.TranslatesIfMapped | event.KeepsHostAddress | event.TakesDeviceAddress
	either := Flow{
		Incomplete:   !item.Checked(),
		SharesMemory: slices.ContainsFunc(effects, func(e event.Effect) bool { return e.Actions&event.SharesMemory != 0 }),
	}
	k := Kernel{item, either, either}
	for _, e := range effects {
		k.ToDevice.add(e, e.ToDevice, event.CopiesToDevice|passed)
		k.ToHost.add(e, e.ToHost, event.CopiesToHost)
		k.ToDevice.Scalars = k.ToDevice.Scalars || e.Actions&passed != 0 && !e.ToDevice.Asked
	}
	return k
}

// add lists the copy that an item asks for, unless it is never made. copies is the actions that make it.
func (f *Flow) add(e event.Effect, asked event.Copying, copies event.Actions) {
	did := func(some event.Actions) bool { return e.Actions&some != 0 }
	if !asked.Asked || !did(copies|event.Allocates|event.Undetermined) {
		return
	}
	c := Copy{Name: oneLine(e.Name), Bytes: asked.Bytes}
	if c.Bytes == 0 {
		// A section with gaps has only a formula, though its lengths may all be constants.
		if bytes, err := strconv.ParseInt(asked.Formula, 10, 64); err == nil {
			c.Bytes = bytes
		} else {
			c.Formula = oneLine(asked.Formula)
		}
	}
	switch {
	case !asked.Always && did(event.Undetermined):
		c.When = Unknown
	case !asked.Always && did(event.OnlyCounts|event.StaysResident):
		c.When = UnlessPresent
	case did(event.FindsNothing | event.SharesMemory):
		c.When = Sometimes
	}
	f.Copies = append(f.Copies, c)
}

// Total returns the bytes of all copies. It fails unless they are all there and all constants.
func (f Flow) Total() (bytes int64, ok bool) {
	for _, c := range f.Copies {
		// The sum wraps around if a length was negative or absurd.
		if c.Bytes <= 0 || bytes+c.Bytes < bytes {
			return 0, false
		}
		bytes += c.Bytes
	}
	return bytes, !f.Incomplete && !f.SharesMemory
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
