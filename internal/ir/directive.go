package ir

import "slices"

// Directive is an executable directive. Names in its body bind to the same Locals and Globals as
// outside it: the analyzers apply data-sharing and mapping. A metadirective is lowered to branches
// between its choices. Constructs and clauses have OpenMP's names, and openacc.go gives OpenACC's.
type Directive struct {
	Model      Model
	Name       string      // "target teams distribute"
	Constructs []Construct // the leaves of a combined directive, outermost first
	Clauses    []*Clause
	// Label is the name of a critical construct.
	Label string
	// Body is the structured block or loop, which ends in Return; nil for a stand-alone directive.
	Body     *Graph
	Span     Span // from "#" or the macro's name to the end of the last continuation line
	NameSpan Span
	End      Span // the body's last token
}

// Has reports whether c is one of the directive's leaves.
func (d *Directive) Has(c Construct) bool { return slices.Contains(d.Constructs, c) }

// Clause returns the first clause of a kind, or nil.
func (d *Directive) Clause(kind ClauseKind) *Clause {
	for _, c := range d.Clauses {
		if c.Kind == kind {
			return c
		}
	}
	return nil
}

// ClauseNamed returns the first clause that is written with a name, or nil. It is for those of no kind.
func (d *Directive) ClauseNamed(name string) *Clause {
	for _, c := range d.Clauses {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// ReductionOperands returns the expressions in the reduction clauses, which the body's threads evaluate.
func (d *Directive) ReductionOperands() (operands []Expr) {
	for _, c := range d.Clauses {
		for i := 0; c.Kind == Reduction && i < len(c.Items); i++ {
			operands = append(operands, c.Items[i].Base)
			for _, dim := range c.Items[i].Dims {
				operands = append(operands, dim.Lower, dim.Length, dim.Step)
			}
		}
	}
	return operands
}

// Construct is a leaf construct.
type Construct uint8

// The constructs that the analyzers tell apart.
const (
	OtherConstruct Construct = iota
	Target
	TargetData
	TargetEnterData
	TargetExitData
	TargetUpdate
	Teams
	Distribute
	Parallel
	For
	Loop
	Simd
	Sections
	Section
	Single
	Scope
	Masked // also master
	Critical
	Atomic
	Ordered
	Barrier
	Flush
	Task
	Taskloop
	Taskgroup
	Taskwait
	Taskyield
	Depobj
	Dispatch
	Interop
	// The rest are OpenACC's.
	Gangs // parallel
	Serial
	Kernels
	HostData
	Declare
	Routine // a call that stands for a directive
	WaitForQueues
	SetDefaults
	Shutdown
)

// ClauseKind names a clause.
type ClauseKind uint8

// The clauses that the analyzers tell apart.
const (
	OtherClause ClauseKind = iota
	Map
	To   // of target update
	From // of target update
	Device
	If
	Nowait
	Depend
	Defaultmap
	Default
	Private
	Firstprivate
	Lastprivate
	Linear
	Shared
	Reduction // also in_reduction and task_reduction
	IsDevicePtr
	HasDeviceAddr
	UseDevicePtr
	UseDeviceAddr
	Allocate
	Final
	Detach
	Nogroup
	NumTeams
	NumThreads
	ThreadLimit
	Collapse
	Safelen
	DepobjHandle // the argument of depobj, as an item
	DepobjUpdate
	Destroy
	InteropObject // init, use and destroy of interop
	// The rest are OpenACC's.
	Async
	Wait
	Finalize
	IfPresent
	Attach
	DetachPointer
	OnSelf // self of a compute construct
	DefaultAsync
	DeviceType
	NumWorkers
	VectorLength
)

// Clause is one clause. Each kind uses only some of the fields.
type Clause struct {
	Kind ClauseKind
	Name string // as written
	Span Span
	// Argument is what stands in the parentheses of an OtherClause, after macro expansion.
	Argument string
	// Items is the list of a clause that takes one.
	Items []*Item
	// Value is the operand of device, if, final, num_teams and the like, and of nowait if written.
	Value Expr
	// Applies is the construct that an if clause names, or OtherConstruct.
	Applies Construct
	// Ancestor marks device(ancestor: 1).
	Ancestor bool

	MapType  MapType
	TypeSpan Span // the map type, if written
	Always   bool
	Present  bool
	Self     bool
	Hold     bool // ompx_hold
	Mapper   string
	NoCreate bool
	Zero     bool

	Dependence Dependence
	AllMemory  bool // the list holds omp_all_memory

	Behavior Behavior // of defaultmap and default
	Category Category

	Allocator string // as written
	Iterators []Iterator
}

// MapType is a map clause's type.
type MapType uint8

// The map types. "storage" is MapAlloc, or MapRelease on target exit data.
const (
	MapOmitted MapType = iota
	MapAlloc
	MapTo
	MapFrom
	MapToFrom
	MapRelease
	MapDelete
)

// HasTo reports whether t is "to" or "tofrom".
func (t MapType) HasTo() bool { return t == MapTo || t == MapToFrom }

// HasFrom reports whether t is "from" or "tofrom".
func (t MapType) HasFrom() bool { return t == MapFrom || t == MapToFrom }

func (t MapType) String() string {
	return [...]string{"", "alloc", "to", "from", "tofrom", "release", "delete"}[t]
}

// Dependence is a depend clause's type.
type Dependence uint8

// The dependence types.
const (
	DependOther Dependence = iota // source and sink
	DependIn
	DependOut // also inout
	DependMutexInoutSet
	DependInoutSet
	DependObject
)

// Behavior is what defaultmap or default does to variables with no clause.
type Behavior uint8

// The behaviours.
const (
	BehaveDefault Behavior = iota // also none
	BehaveMap                     // by Clause.MapType
	BehavePresent
	BehaveFirstprivate
	BehavePrivate
	BehaveShared
)

// Category is the variables that defaultmap applies to.
type Category uint8

// The categories.
const (
	AllVariables Category = iota
	Scalars
	Aggregates
	Pointers
)

// Iterator is one variable of an iterator modifier. It runs from Begin up to, not including, End.
type Iterator struct {
	Local            *Local
	Begin, End, Step Expr
}

// Item is a list item. Base is the address to which the trailing subscripts and sections apply:
//
//	x            Base &x                             Type of x
//	r            Base load(&r), r a reference        Type of what r refers to
//	s.f          Base member(&s, f)                  Type of f
//	a[1:n]       Base &a, a an array                 Dims [1:n]     Type of a[0]
//	p[i]         Base load(&p), p a pointer          Dims [i]       Type of p[0]
//	q[i][:n]     Base load(index(load(&q), i)),      Dims [0:n]     q a pointer to pointers
//	m[i][:n]     Base &m, m an array of arrays       Dims [i][0:n]
type Item struct {
	Text string // after macro expansion
	Span Span
	Base Expr
	Dims []Dim
	Type *Type
	// OtherReading is the item before this one, if both come from one bare pointer: that item
	// stands for the pointer itself, and this one for its target.
	OtherReading *Item
}

// IsBarePointer reports whether an item names a pointer, with no section or subscript.
func (item *Item) IsBarePointer() bool { return len(item.Dims) == 0 && item.Type.IsPointer() }

// Dim is one subscript or section of an Item.
type Dim struct {
	// Lower and Stride are never nil. Length is 1 for a subscript, and what is left of the array
	// where it is omitted.
	Lower, Length, Stride Expr
	Step                  Expr // bytes per element
	Subscript             bool
	// Indirect marks a dimension that follows a pointer in each element of the section before it.
	Indirect bool
	// The spans of what is written, and the whole from "[" to "]".
	LowerSpan, LengthSpan, Span Span
	LowerText, LengthText       string
}
