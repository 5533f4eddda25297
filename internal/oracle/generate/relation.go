package generate

import "strconv"

// A relation is the way in which a program's tests depend on one input. Wherever its narrow test
// holds, its broad test holds too.
type relation int

const (
	unrelated relation = iota
	repeatedStrcmp
	repeatedStrncmp
	repeatedGetenv
	repeatedAtoi
	constGetter
	nonZero
	positive
	defaultMode
	bitMask
	constantRemainder
	variableRemainder
	atomicFlag
	loggedFlag
	earlyExit
	clampedBounds // has no tests, but a window to which loops and updates are cut
	stringGetter  // C++ only, as is the next
	optionalValue
)

func (l Language) lastRelation() relation {
	return [...]relation{C: clampedBounds, CPP: optionalValue}[l]
}

func (r relation) countsSteps() bool { return r == constantRemainder || r == variableRemainder }

const (
	constantInterval = 2  // between the steps at which a constantRemainder's broad test holds
	constantSteps    = 12 // of a variableRemainder
	narrowFactor     = 5  // the narrow test holds at every fifth of those steps
)

// A setting is one value of the related input, and what follows from it.
type setting struct {
	words              string // of the command line
	broad, narrow      bool
	interval, lastStep int // of remainders
	first, stop        int // of the window
}

// settings has a value for each way in which the tests can turn out.
func (r relation) settings() []setting {
	neither := func(words string) setting { return setting{words: words} }
	onlyBroad := func(words string) setting { return setting{words: words, broad: true} }
	both := func(words string) setting { return setting{words: words, broad: true, narrow: true} }
	switch r {
	case repeatedStrcmp:
		return []setting{neither("dumps"), both("dump")}
	case repeatedStrncmp:
		return []setting{neither("dummy"), both("dumps")}
	case repeatedGetenv:
		return []setting{neither(""), both("DUMP_FIELDS=1")}
	case repeatedAtoi, constGetter, positive:
		return []setting{neither("-1"), neither("0"), both("1")}
	case nonZero:
		return []setting{neither("0"), both("-1"), both("2")}
	case defaultMode:
		return []setting{neither("quiet"), onlyBroad(""), both("full")}
	case bitMask:
		return []setting{neither("4"), onlyBroad("2"), both("1"), both("7")}
	case constantRemainder:
		var all []setting
		for _, steps := range []int{0, 1, constantInterval, constantInterval + 1, narrowFactor * constantInterval, narrowFactor*constantInterval + 1} {
			all = append(all, setting{words: strconv.Itoa(steps), interval: constantInterval, lastStep: steps})
		}
		return all
	case variableRemainder:
		var all []setting
		for _, interval := range []int{1, 2, 3, 5, constantSteps + 1} {
			all = append(all, setting{words: strconv.Itoa(interval), interval: interval, lastStep: constantSteps})
		}
		return all
	case atomicFlag, loggedFlag:
		return []setting{neither("0"), both("1")}
	case earlyExit:
		return []setting{both("0")} // any other value ends the program before it has an array
	case clampedBounds:
		// An element is inside the window or outside, and no other element decides whether it is stale.
		return []setting{{words: "-3 100", first: -3, stop: 100}, {words: "5 11", first: 5, stop: 11}, {words: "9 2", first: 9, stop: 2}}
	case stringGetter:
		return []setting{neither("quiet"), both("dump")}
	case optionalValue:
		return []setting{neither(""), both("0")}
	default:
		return []setting{{}}
	}
}

// isRelated holds for a statement that needs the related input or what is defined with it.
func (s *stmt) isRelated() bool {
	return s.when.isRelated() || s.clamped || s.kind == timeLoop || s.kind == raise || s.kind == logging
}
