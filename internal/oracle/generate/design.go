package generate

// A design says how a C++ program keeps its arrays. Each array has an owner. With a container there
// are several elements, like the blocks of a mesh, and each element has all the arrays.
type design struct {
	holder    holder
	lifetime  lifetime
	methods   bool // the owner's methods hold the directives that move a whole array
	container container
	bundled   bool // one container of structs with all the owners, not a container for each array
	count     int  // of a container that holds many; 0: as many as the input says
}

// A holder is the type of an array's owner.
type holder int

const (
	plainVector holder = iota
	plainClass
	mappingClass    // its constructor and destructor hold the directives
	allocatorVector // its allocator does
	allocatorBuffer // the same allocator, in a container of the program's own
)

func holders() []holder {
	return []holder{plainVector, plainClass, plainClass, mappingClass, mappingClass, allocatorVector, allocatorBuffer}
}

func (h holder) maps() bool    { return h >= mappingClass }
func (h holder) isClass() bool { return h == plainClass || h == mappingClass }

// zeroes holds if the owners fill fresh arrays with zeros, as std::vector does.
func (p *Program) zeroes() bool {
	return p.language == CPP && (p.design.holder == plainVector || p.design.holder == allocatorVector)
}

// A lifetime is what an owner does on the device when it allocates and when it frees.
type lifetime struct {
	enters bool
	exit   mapType // empty for no directive
	short  bool    // the sections lack the last element
}

func (l lifetime) extent() extent {
	if l.short {
		return extent{zero, last}
	}
	return whole()
}

type container int

const (
	noContainer container = iota
	optional
	registry // a std::map with one owner for each array's name
	emplacedVector
	pushedVector
	resizedVector
	pointerVector
	nestedVector
	namedBlocks // a std::map from a block's name
	list
	deque
)

const (
	inputCount = 5 // elements do not touch each other, so one count shows what any other would
	rowLength  = 2 // of a nestedVector, whose count is that of its rows
)

func (c container) holdsMany() bool { return c >= emplacedVector }

func (d design) countIsInput() bool { return d.container.holdsMany() && d.count == 0 }

func (d design) stride() int {
	if d.container == nestedVector {
		return rowLength
	}
	return 1
}

func (d design) elements() int {
	switch {
	case !d.container.holdsMany():
		return 1
	case d.countIsInput():
		return inputCount * d.stride()
	}
	return d.count * d.stride()
}

// A span is the elements that a visit reaches.
type span int

const (
	everyElement span = iota
	allButFirst
	allButLast
)

func (d design) reach(s span) (first, stop int) {
	switch s {
	case allButFirst:
		return d.stride(), d.elements()
	case allButLast:
		return 0, d.elements() - d.stride()
	default:
		return 0, d.elements()
	}
}

type loopStyle int

const (
	byIndex loopStyle = iota
	byRange
	byIterator
	byForEach
	byState // each of the stages names the next
)

// A caller is the code that runs a callback.
type caller int

const (
	timingWrapper caller = iota
	invoke
	callOnce // runs it the first time only
	functionTable
	lambdaTable
	joinedThread
)
