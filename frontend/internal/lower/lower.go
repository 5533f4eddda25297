// Package lower turns a marked source file into IR.
//
// libclang's C API shows less than Clang knows: no value categories, no kinds of cast, nothing
// that the compiler writes itself. So lowering is driven by what the context wants of an
// expression (its value, its address, or to initialise some storage), and it writes destructor
// calls, implicit special members, default arguments and captures itself. What it cannot express
// becomes an ir.Unknown, or a call of an unknown function that gets the addresses involved.
//
// A unit holds the state for one file, and lowers only what can be reached from the roots that scan
// finds. A builder lowers one function. To follow it, start at its methods statement, value, address,
// initialize and effect.
package lower

import (
	"fmt"
	"maps"
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/marked"
	"omplint/internal/ir"
)

// Unit lowers src, which has been parsed. It fills in neither Build, Pragmas nor Includes. It returns nil
// if src's system headers are pruned and that may have cost an instance of a template.
func Unit(parsed *clang.Unit, src *marked.Source, gpu GPU, pruned bool) *ir.Unit {
	u := newUnit(src, gpu)
	u.scan(parsed.Declarations())
	for u.lowerNext() {
	}
	u.markOffloadingAsUnknown()
	u.finishStatics()
	if pruned && src.CPlusPlus && (u.system.missesInstance || u.missesElementSize() || u.mayMissInstance()) {
		return nil
	}
	u.out.MissesMapper = len(u.loweredMappers) < len(src.Mappers)
	return u.out
}

// unit is the state of lowering one file.
type unit struct {
	src     *marked.Source
	gpu     GPU
	text    text
	markers []int // the offsets of src.Markers, in order
	out     *ir.Unit
	decls   []clang.Cursor // the user's declarations, except those in functions and class templates
	// systemDecls holds the top-level declarations of the system headers, and the instances of their functions.
	systemDecls []clang.Cursor

	// scope is the prefix of this unit's private IDs. It differs even for the same file under other flags.
	scope string

	types     map[clang.Key]*ctype
	classes   map[clang.Key]*class
	fields    map[clang.Key]*field
	functions map[clang.Key]*function
	globals   map[clang.Key]*global
	constants map[clang.Key]ir.Expr // of const variables; nil for those that do not fold
	names     map[clang.Key]string
	ids       map[ir.ID]int
	// cleanupFunctions holds, by name, the functions that a cleanup attribute may mean.
	cleanupFunctions map[string][]*function
	// loweredMappers holds the marker's offset of each declare mapper directive that has been lowered.
	loweredMappers map[int]bool
	devicePointers []devicePointer
	// callsWithoutDecl holds the system methods that are called, but of which libclang shows no declaration.
	callsWithoutDecl map[*function]bool

	// instantiated holds the methods whose definitions were instantiated, by their class.
	instantiated map[clang.Key][]clang.Cursor
	// instances holds the classes that have such methods, by their template.
	instances map[clang.Key][]clang.Cursor
	// calledOperators holds the call operators that templates call, by their closures.
	calledOperators lazy[map[clang.Key][]clang.Cursor]

	pendingFunctions []*function
	pendingGlobals   []*global
	pendingRecords   []*class
	statics          statics
	// elementBuilders counts the functions that build a container's elements.
	elementBuilders int
	system          systemCode

	voidType, intType, unsignedType, sizeType, opaqueType *ctype
	unknownCallee                                         *ir.Callee
	launchCallee                                          lazy[*ir.Callee]
}

func newUnit(src *marked.Source, gpu GPU) *unit {
	u := &unit{
		src:              src,
		gpu:              gpu,
		text:             src.Text,
		markers:          slices.Sorted(maps.Keys(src.Markers)),
		out:              &ir.Unit{Path: src.Path},
		scope:            fmt.Sprintf("%s|%08x|", src.Path, src.Checksum()),
		types:            map[clang.Key]*ctype{},
		classes:          map[clang.Key]*class{},
		fields:           map[clang.Key]*field{},
		functions:        map[clang.Key]*function{},
		globals:          map[clang.Key]*global{},
		constants:        map[clang.Key]ir.Expr{},
		names:            map[clang.Key]string{},
		ids:              map[ir.ID]int{},
		cleanupFunctions: map[string][]*function{},
		loweredMappers:   map[int]bool{},
		callsWithoutDecl: map[*function]bool{},
		instantiated:     map[clang.Key][]clang.Cursor{},
		instances:        map[clang.Key][]clang.Cursor{},
		system:           systemCode{bodies: map[*function]*systemBody{}},
		voidType:         &ctype{Type: &ir.Type{Kind: ir.Void, Name: "void", Size: ir.UnknownSize}},
		intType:          &ctype{Type: &ir.Type{Kind: ir.Int, Name: "int", Size: 4}},
		unsignedType:     &ctype{Type: &ir.Type{Kind: ir.Int, Name: "unsigned int", Size: 4, Unsigned: true}},
		sizeType:         &ctype{Type: &ir.Type{Kind: ir.Int, Name: "unsigned long", Size: pointerSize, Unsigned: true}},
		opaqueType:       &ctype{Type: &ir.Type{Name: "?", Size: ir.UnknownSize}},
	}
	u.unknownCallee = &ir.Callee{ID: ir.UnknownFunction, Name: string(ir.UnknownFunction), Result: u.opaqueType.Type}
	return u
}

// lowerNext lowers one function, initialiser or record that has been reached, and reports whether there was one.
func (u *unit) lowerNext() bool {
	switch {
	case len(u.pendingFunctions) > 0:
		if lowered := u.lowerFunction(pop(&u.pendingFunctions)); lowered != nil {
			u.out.Functions = append(u.out.Functions, lowered)
		}
	case len(u.pendingGlobals) > 0:
		u.initializeGlobal(pop(&u.pendingGlobals))
	case len(u.pendingRecords) > 0:
		u.completeRecord(pop(&u.pendingRecords))
	case len(u.system.pending) > 0:
		u.attachBodies(pop(&u.system.pending))
	default:
		return false
	}
	return true
}

func (u *unit) isSystem(c clang.Cursor) bool { return u.isSystemAt(c.Offset()) }

func (u *unit) isSystemAt(offset int) bool { return offset < 0 || u.src.IsSystem(offset) }

// nameSpan returns the span of a declaration's name.
func (u *unit) nameSpan(c clang.Cursor) ir.Span { return u.tokenSpan(c.Offset()) }

// headerOf returns the user's header that holds a declaration, or "".
func (u *unit) headerOf(c clang.Cursor) string {
	if u.isSystem(c) || u.nameSpan(c).File == u.src.Path {
		return ""
	}
	return u.nameSpan(c).File
}

func (u *unit) tokenSpan(offset int) ir.Span {
	if offset < 0 {
		return ir.Span{}
	}
	return u.src.Span(offset, offset)
}

func pop[T any](queue *[]T) (first T) {
	first, *queue = (*queue)[0], (*queue)[1:]
	return first
}

// lazy is a value that is computed once. A computation that asks for its own result gets zero.
type lazy[T any] struct {
	value T
	known bool
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.known {
		l.known = true
		l.value = compute()
	}
	return l.value
}
