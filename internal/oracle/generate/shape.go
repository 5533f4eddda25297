package generate

import (
	"math/rand/v2"
	"slices"
)

// A shape says what the mesh looks like, how code reaches it, and what directives map of it.
type shape struct {
	layout  layout
	access  access
	mapping meshMapping
}

// A layout is where the pointers stand among the other members.
type layout int

const (
	pointersLast layout = iota
	pointersFirst
	pointersBetween
	onlyPointer
	nestedStruct
)

// An access is how functions reach the mesh.
type access int

const (
	byAddress   access = iota // a variable of main, and a pointer in helpers
	byPointer                 // a pointer in main too
	byValue                   // each helper has a copy, which is mapped apart from its caller's
	byReference               // C++ only
)

// A meshMapping is what directives list beside the sections of the members.
type meshMapping int

const (
	localPointers  meshMapping = iota // nothing, and kernels use local copies of the pointers
	memberSections                    // nothing, and a kernel that lists its members' sections names the members
	pointerMembers                    // the pointers, without the other members
	wholeTo
	wholeToFrom // the struct is copied back while its pointers are attached
)

// deepCopy holds if kernels reach the members through the device's copy of the mesh.
func (s shape) deepCopy() bool { return s.mapping >= pointerMembers }

// addMesh moves the first array, and most others, into a mesh of the given shape.
func (e *editor) addMesh(s shape) {
	e.shape = s
	for v := range e.arrays {
		if v == 0 || s.layout != onlyPointer && !e.chance(3) {
			e.arrays[v] = member
		}
	}
}

// someShape returns nil for the programs that have no mesh.
func someShape(random *rand.Rand, language Language) *shape {
	if random.IntN(3) != 0 {
		return nil
	}
	accesses := []access{byAddress, byPointer, byValue}
	if language == CPP {
		accesses = append(accesses, byReference, byReference)
	}
	return &shape{
		layout:  pick(random, pointersLast, pointersFirst, pointersBetween, onlyPointer, nestedStruct),
		access:  pick(random, accesses...),
		mapping: pick(random, localPointers, memberSections, pointerMembers, wholeTo, wholeToFrom, wholeToFrom),
	}
}

// members lists the arrays of the mesh among those that are used.
func (p *Program) members(u uses) []variable {
	return slices.DeleteFunc(u.arrays(), func(v variable) bool { return !p.inMesh(v) })
}

// withMesh adds the mesh to the items of a construct that needs it.
func (p *Program) withMesh(items []item) []item {
	if !p.shape.deepCopy() || !slices.ContainsFunc(items, func(it item) bool { return p.inMesh(it.variable) }) {
		return items
	}
	kind := to
	if p.shape.mapping == wholeToFrom {
		kind = tofrom
	}
	return slices.Insert(items, 0, item{variable: mesh, kind: kind})
}
