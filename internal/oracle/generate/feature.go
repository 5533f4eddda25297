package generate

// A Feature is something that a program has. It names a row of the summary.
type Feature string

const (
	directivesInMethods Feature = "owner: directives in methods"
	longStartUp         Feature = "long start-up"
	forEachPass         Feature = "callback: std::for_each"
	severalPointers     Feature = "struct: several pointers"
	stagedSwitch        Feature = "related: loop over a switch"
)

func (l layout) feature() Feature {
	return "struct: " + [...]Feature{
		pointersLast:    "pointers last",
		pointersFirst:   "pointers first",
		pointersBetween: "pointers in the middle",
		onlyPointer:     "only a pointer",
		nestedStruct:    "nested",
	}[l]
}

func (a access) feature() Feature {
	return "struct access: " + [...]Feature{byAddress: "pointer in helpers", byPointer: "pointer", byValue: "value", byReference: "reference"}[a]
}

func (m meshMapping) feature() Feature {
	return "struct map: " + [...]Feature{
		localPointers:  "local pointers",
		memberSections: "members' sections",
		pointerMembers: "pointer members",
		wholeTo:        "whole, to",
		wholeToFrom:    "whole, tofrom",
	}[m]
}

func (r relation) feature() Feature {
	return "related: " + [...]Feature{
		repeatedStrcmp:    "strcmp",
		repeatedStrncmp:   "strncmp",
		repeatedGetenv:    "getenv",
		repeatedAtoi:      "atoi",
		constGetter:       "const getter",
		nonZero:           "spellings of x != 0",
		positive:          "spellings of x > 0",
		defaultMode:       "mode with a default",
		bitMask:           "bit mask",
		constantRemainder: "remainder by a constant",
		variableRemainder: "remainder by a variable",
		atomicFlag:        "atomic flag",
		loggedFlag:        "global flag and logging",
		earlyExit:         "early exit",
		clampedBounds:     "clamped bounds",
		stringGetter:      "getter of a std::string",
		optionalValue:     "std::optional",
	}[r]
}

func (h holder) feature() Feature {
	return "owner: " + [...]Feature{
		plainVector:     "std::vector",
		plainClass:      "class",
		mappingClass:    "class that maps",
		allocatorVector: "allocator in std::vector",
		allocatorBuffer: "allocator in own container",
	}[h]
}

func (c container) feature() Feature {
	return "container: " + [...]Feature{
		noContainer:    "none",
		optional:       "std::optional",
		registry:       "map by array name",
		emplacedVector: "vector, emplace_back",
		pushedVector:   "vector, push_back",
		resizedVector:  "vector, resize",
		pointerVector:  "vector of unique_ptr",
		nestedVector:   "vector of vectors",
		namedBlocks:    "map by block name",
		list:           "std::list",
		deque:          "std::deque",
	}[c]
}

func (d design) countFeature() Feature {
	const large = 7
	switch {
	case d.countIsInput():
		return "count: command line"
	case d.elements() >= large:
		return "count: 7 or more"
	}
	return "count: up to 6"
}

func (s loopStyle) feature() Feature {
	return "visit: " + [...]Feature{byIndex: "index", byRange: "range-for", byIterator: "iterators", byForEach: "std::for_each"}[s]
}

func (c caller) feature() Feature {
	return "callback: " + [...]Feature{
		timingWrapper: "std::function timer",
		invoke:        "std::invoke",
		callOnce:      "std::call_once",
		functionTable: "table of functions",
		lambdaTable:   "table of lambdas",
		joinedThread:  "std::thread",
	}[c]
}
