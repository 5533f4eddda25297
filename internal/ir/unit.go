package ir

import (
	"slices"
	"strings"
)

// ID names a function, global or record across units. It is Clang's USR, made unique per unit
// for what has internal linkage.
type ID string

// Unit is one source file under one set of flags.
type Unit struct {
	Path string
	// Functions holds the definitions in the user's files that the source file defines or
	// reaches, template instantiations, closures and implicit special members among them.
	Functions []*Function
	// SystemFunctions holds the Body of each Callee that has one.
	SystemFunctions []*Function
	// Globals holds the variables of static storage that Functions define or mention.
	Globals []*Global
	Classes []*Class
	Mappers []*Mapper
	// MissesMapper says that the unit declares a mapper that is not among Mappers.
	MissesMapper bool
	Variants     []*Variant
	Build        Build
	// Pragmas lists the pragmas in the user's files that are directives or resemble one.
	Pragmas []Pragma
	// CallsDataRoutine says that a call stands for a data directive, as one of acc_copyin does.
	CallsDataRoutine bool
	// StacksModels says that OpenMP and OpenACC are both on, and that directives of the two stand together as
	// alternatives. The unit then has only OpenACC's, and OpenMP's are Inactive.
	StacksModels bool
	// Includes lists the user's (not the system's) headers that the unit read.
	Includes []string
}

// Build is what the flags and the requires directives say about how a unit runs.
type Build struct {
	Dialect Dialect
	OpenACC OpenACCFlag
	// UnifiedMemory says that devices can use all of the host's memory, and ManagedHeap that they can use its heap.
	UnifiedMemory, ManagedHeap bool
	// Multicore says that OpenACC's regions run on the host.
	Multicore     bool
	SharedLibrary bool
	// CommonSymbols says that several files may define one variable, as with -fcommon.
	CommonSymbols bool
	// Indirect says that a declare target directive has an indirect clause.
	Indirect bool
	// Toolchain is like "gcc-14", or "gcc" if the version is unknown, or empty.
	Toolchain string
	// Defines lists the names of the macros that the flags define. One that picks among choices which
	// begin with its own name is also listed whole, as in "SYSTEM=SYSTEM_OMP".
	Defines []string
}

// PragmaState says what the compiler does with a pragma.
type PragmaState uint8

// The states of a pragma.
const (
	Active   PragmaState = iota
	Inactive             // conditional compilation leaves it out, or its model is off
	// The compiler drops the next four, or the clauses in question, without an error.
	MissingOmp     // #pragma target ...
	MisspeltOmp    // #pragma opm target ...
	CutOff         // a continuation is broken, so later clauses are lost
	MisspeltTarget // #pragma omp traget ...
)

// Pragma is a directive as it is written, whether or not it took effect.
type Pragma struct {
	Model Model
	Span  Span // from "#" or the macro's name to the end of the last continuation line
	State PragmaState
	// Name is like "target teams distribute". It may be empty for a pragma that is spoilt. For OpenACC's
	// MisspeltTarget it is what should stand in place of Fault, or empty if no directive's name is near.
	Name string
	// Condition is what switches an Inactive offload directive off. It is zero if that is not known.
	Condition Condition
	// Offload tells target constructs and declare target from host-only directives.
	Offload bool
	// Declarative marks a pragma that never becomes a Directive, such as declare target.
	Declarative bool
	// Privatises lists the variables of a threadprivate or groupprivate directive, without their scopes.
	Privatises []string
	// Fault is the word or the line end that spoils the pragma; for MissingOmp, the first word.
	Fault Span
}

// Condition is a test of the preprocessor's, or the lack of a flag, that leaves code out.
type Condition struct {
	Line string // "#if defined(GPU) && N > 1"
	// Undefined is a macro whose definition alone would turn the test round, if there is one.
	Undefined string
	// Flag is the compiler's flag that the directive needs, such as "-acc", if its model is off.
	Flag string
}

// Function is a definition. A method's first parameter is "this". A parameter that is not a
// scalar is passed by address: the caller builds and later destroys the copy, and the Local has a
// Reference type. A result that is not a scalar is built at the address that Result holds.
type Function struct {
	Callee *Callee
	Span   Span // the name in the definition
	Params []*Local
	Result *Local   // nil for a scalar or void
	Locals []*Local // all of them, indexed by Local.Index
	Body   *Graph
	Role   Role
	// Internal says that no other unit can call the function by name.
	Internal bool
	// Private says that it is a private or protected method.
	Private bool
	// HidesDeviceCode says that a device compiles other text than was read, as under #ifdef __CUDA_ARCH__.
	HidesDeviceCode bool
}

// Role says whether something other than a call runs a function.
type Role uint8

// The roles. Each unit's static constructors and destructors are gathered in two made-up
// functions, in the order in which they run; constant initialisers are stores in the first.
const (
	Ordinary Role = iota
	Main
	StaticInit
	StaticFini
	ELFConstructor // __attribute__((constructor))
	ELFDestructor  // __attribute__((destructor))
	Thunk          // made up to pass a call on: to an overrider with another "this", or to each element's destructor
)

// Callee is a function's declaration, all that a call knows of it.
type Callee struct {
	ID ID
	// Name is qualified, without template arguments or inline namespaces:
	// "std::vector::operator[]", "std::vector::vector", "std::vector::~vector", "malloc".
	Name string
	// Params includes "this" if Method is set. A parameter by value keeps its declared type.
	Params []*Type
	Result *Type
	Method bool
	Space  ExecutionSpace
	// System says that a system header declares it, or that it is a builtin. A builtin's Name
	// lacks its "__builtin_".
	System bool
	// Header is the user's header that first declares it, or "" if none does.
	Header string
	// Body is set for the small templates and inline functions in a third party's system headers.
	// It has no directives, and its code has no spans.
	Body *Function
}

// IsDestructor reports whether c is a destructor.
func (c *Callee) IsDestructor() bool { return c.Method && strings.Contains(c.Name, "::~") }

// IsConstructor reports whether c is a constructor.
func (c *Callee) IsConstructor() bool {
	scopes := strings.Split(c.Name, "::")
	return c.Method && len(scopes) > 1 && scopes[len(scopes)-1] == scopes[len(scopes)-2]
}

// UnknownFunction is the ID and name of the Callee that stands for what lowering cannot express.
// Nothing defines it, and it may do anything with its arguments.
const UnknownFunction ID = "(unknown)"

// Local is a parameter, an automatic variable or a temporary. In a closure's body each capture is
// a Local of Reference type that the first instructions bind, and a captured "this" is a Local of
// that name. Structured bindings are Locals of Reference type too.
type Local struct {
	Index int
	Name  string // empty for a temporary
	Type  *Type
	Span  Span
	// Register marks a scalar that carries a value within one full expression. It has no Begin
	// or End, and its address is only ever the direct operand of a Load or Store, or a Dest.
	Register bool
	// Allocator is the allocator that an allocate directive names, as written.
	Allocator string
}

// DeviceLinkage says how declare target treats a global.
type DeviceLinkage uint8

// The device linkages.
const (
	HostOnly      DeviceLinkage = iota
	DeclareTarget               // to, enter, or between begin and end
	DeclareLink
	DeclareLocal // each device has a variable of its own
)

// Global is a variable of static or thread storage, static locals and static members included.
type Global struct {
	ID      ID
	Name    string
	Type    *Type
	Span    Span
	Linkage DeviceLinkage
	Space   MemorySpace
	// Defined says that this unit defines it; storage then starts as zero.
	Defined   bool
	Internal  bool
	Allocator string // as for Local
	Header    string // as for Callee
}

// Class is a virtual table of a class that the unit constructs. The class has one at each offset
// where a polymorphic base starts.
type Class struct {
	ID ID
	// Overriders maps each virtual method of the classes at that offset to the final overrider, or
	// to a Thunk for it, unless it is pure.
	Overriders []Overrider
}

// Overrider is one entry of a class's virtual table.
type Overrider struct {
	Method ID
	Final  *Callee
}

// Mapper is a declare mapper directive.
type Mapper struct {
	Name   string // empty for the default mapper
	Record ID
	// Expand has one parameter, of Reference type, and one TargetData directive with no body that
	// holds the mapper's map clauses. It is not among Unit.Functions.
	Expand *Function
}

// Context says where a function variant or a metadirective's choice applies.
type Context uint8

// The contexts.
const (
	Elsewhere Context = iota // a selector that the source alone does not decide
	OnHost
	OnDevice
	InDispatch
)

// Variant is a declare variant directive.
type Variant struct {
	Base    ID
	Callee  *Callee
	Context Context
	// DevicePointers lists the parameters that adjust_args(need_device_ptr) translates.
	DevicePointers []int
}

// Program is the units of one executable or library, linked by ID.
type Program struct {
	Units     []*Unit
	Functions map[ID]*Function
	// Globals holds the definition where there is one, with the linkage that any unit declares.
	Globals map[ID]*Global
	Classes map[ID]*Class
	Main    *Function // nil for a library or a part of a program
	// Borrowed lists the units that another program answers for. Only the calls of this one lead into them.
	Borrowed []*Unit
	// Libraries lists the units that the build puts in a library, whose functions other programs may call too.
	Libraries []*Unit
}

// Offloads reports whether the unit has an offload directive that is compiled, or a call that stands for one.
func (u *Unit) Offloads() bool {
	return u.CallsDataRoutine || slices.ContainsFunc(u.Pragmas, func(p Pragma) bool { return p.Offload && p.State == Active })
}

// HasUnifiedMemory reports whether any unit is built so that devices can use the host's memory.
func (p *Program) HasUnifiedMemory() bool {
	return slices.ContainsFunc(p.Units, func(unit *Unit) bool { return unit.Build.UnifiedMemory })
}

// HasManagedHeap reports whether any unit is built so that devices can use the host's heap.
func (p *Program) HasManagedHeap() bool {
	return slices.ContainsFunc(p.Units, func(unit *Unit) bool { return unit.Build.ManagedHeap })
}

// IsMulticore reports whether OpenACC's regions are built to run on the host only.
func (p *Program) IsMulticore() bool {
	isFor := func(host bool) bool {
		return slices.ContainsFunc(p.Units, func(unit *Unit) bool { return unit.Offloads() && unit.Build.Multicore == host })
	}
	return slices.ContainsFunc(p.Units, func(unit *Unit) bool { return unit.Build.Multicore }) && !isFor(false)
}

// TranslatesFunctionPointers reports whether a device may be able to call through the host's address of a function.
func (p *Program) TranslatesFunctionPointers() bool {
	return slices.ContainsFunc(p.Units, func(unit *Unit) bool { return unit.Build.Indirect })
}

// BorrowedFunctions returns the functions of the Borrowed units.
func (p *Program) BorrowedFunctions() map[ID]bool {
	borrowed := map[ID]bool{}
	for _, unit := range p.Borrowed {
		for _, f := range unit.Functions {
			borrowed[f.Callee.ID] = true
		}
	}
	return borrowed
}
