package toolchain

import "fmt"

// Defect names a row of the table of defects.
type Defect uint8

// The defects.
const (
	QueuedLocal Defect = iota
	LinkOffsetIgnored
	TeamArrayCrash
	TeamMemoryLimit
	SoftStackLimit
	SharedLibraryExitCrash
	DestructorFunctionCrash
	SilentFallbackAtExit
	ConcurrentMapCorruption
	NowaitInParallelCrash
	MemberNotTranslated
	OtherMembersNotMapped
)

// record is what is known of a defect.
type record struct {
	Effect string
	Family Family
	// First and Last are the major versions that are known to be affected; 0 leaves that end open.
	First, Last int
	Conditions  string // the device or the options that it also takes
	Evidence    string
	Rule        string // the rule that looks for it
}

// defectTable returns the table, indexed by Defect.
func defectTable() []record {
	return []record{
		QueuedLocal: {
			Effect: "libomptarget queues the address of a local for an asynchronous copy",
			Family: Clang, First: 11, Last: 12, Conditions: "in the runtime's own code",
			Evidence: "LLVM review D96667; read in the sources",
			Rule:     "async-local-escape",
		},
		LinkOffsetIgnored: {
			Effect: "libgomp ignores the offset of a section of a `link` variable",
			Family: GCC, Last: 14,
			Evidence: "GCC PR116107, fixed in 15.1; GCC 12 run against a mock device plugin",
			Rule:     "link-offset-section",
		},
		TeamArrayCrash: {
			Effect: "Illegal access with a team-private array of 8-byte elements, none with 4-byte ones",
			Family: Clang, First: 12, Last: 12, Conditions: "NVPTX",
			Evidence: "LLVM bug 48794; that the cause is the runtime's 8,192-byte sharing slot is inferred, not confirmed",
			Rule:     "team-private-size",
		},
		TeamMemoryLimit: {
			Effect: "The team-private variables of a kernel are summed into shared memory, and the device link fails past 48 KiB",
			Family: Clang, First: 22, Last: 22, Conditions: "NVPTX, at -O2",
			Evidence: "built, not run: fails above 49,088 bytes",
			Rule:     "team-private-size",
		},
		SoftStackLimit: {
			Effect: "A warp's soft stack holds 128 KiB",
			Family: GCC, Conditions: "NVPTX",
			Evidence: "read in the sources",
			Rule:     "team-private-size",
		},
		SharedLibraryExitCrash: {
			Effect: "Crash at exit when a shared library with a target region was loaded by `dlopen`",
			Family: Clang, First: 10, Last: 10,
			Evidence: "LLVM bug 44933, fixed in 11",
			Rule:     "offload-at-exit",
		},
		DestructorFunctionCrash: {
			Effect: "A directive in an `__attribute__((destructor))` function crashes",
			Family: Clang, First: 22, Last: 22,
			Evidence: "run on the host offload device",
			Rule:     "offload-at-exit",
		},
		SilentFallbackAtExit: {
			Effect: "A directive in a static destructor or an `atexit` handler falls back to the host without a word",
			Family: GCC, First: 12, Last: 12,
			Evidence: "run against a mock device plugin",
			Rule:     "offload-at-exit",
		},
		ConcurrentMapCorruption: {
			Effect: "Concurrent maps of one buffer corrupt data",
			Family: Clang, First: 11, Last: 13,
			Evidence: "LLVM bug 49940, review D104418, fixed in 14",
			Rule:     "concurrent-map",
		},
		NowaitInParallelCrash: {
			Effect: "`target nowait` inside a parallel region crashes in `__kmp_push_task`",
			Family: Clang, First: 12, Last: 12, Conditions: "before its release, on the host offload device",
			Evidence: "reported on openmp-dev, February 2021; not reproduced",
			Rule:     "concurrent-map",
		},
		MemberNotTranslated: {
			Effect: "A pointer member that a method's kernel uses with no clause is not translated, although its target is present",
			Family: Clang, Conditions: "seen with 22; no version is known to be free of it",
			Evidence: "run on the host offload device",
			Rule:     "unmapped-pointer",
		},
		OtherMembersNotMapped: {
			Effect: "A struct is not mapped implicitly once a clause of the kernel names what one of its members points to",
			Family: Clang, Conditions: "seen with 22; no version is known to be free of it",
			Evidence: "run on the host offload device",
			Rule:     "access-outside-section",
		},
	}
}

// Exposure says whether a toolchain has a defect.
type Exposure uint8

// The exposures.
const (
	Possible Exposure = iota // the family or the version that would tell is unknown
	Affected
	Unaffected
)

// Exposure looks the toolchain up in the table.
func (t Toolchain) Exposure(d Defect) Exposure {
	r := defectTable()[d]
	switch {
	case t.Family == "":
		return Possible
	case t.Family != r.Family:
		return Unaffected
	case r.First == 0 && r.Last == 0:
		return Affected
	case t.Major == 0:
		return Possible
	case t.Major < r.First || r.Last != 0 && t.Major > r.Last:
		return Unaffected
	}
	return Affected
}

// Versions names the toolchains that have the defect, such as "Clang 11 to 13".
func (d Defect) Versions() string {
	r := defectTable()[d]
	switch {
	case r.First == r.Last:
		return Toolchain{r.Family, r.First}.String()
	case r.First == 0:
		return Toolchain{r.Family, r.Last}.String() + " and earlier"
	case r.Last == 0:
		return Toolchain{r.Family, r.First}.String() + " and later"
	}
	return fmt.Sprintf("%s to %d", Toolchain{r.Family, r.First}, r.Last)
}
