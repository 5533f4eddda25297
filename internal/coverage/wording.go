package coverage

import (
	"strings"

	"omplint/internal/config"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A wording is all that is said of one reason. Group.Why fills in the braces of why, and leaves
// out those that start with a space or a mark if it has nothing for them.
type wording struct{ id, title, why, remedy string }

// ReportDefect is the remedy for an internal error.
const ReportDefect = "this is a defect in omplint; please report it with the file and its flags"

// CheckWhole is the remedy where only the code around an edit was run.
const CheckWhole = "run omplint without --changed, as in CI, or raise large-program under [limits] in " + config.FileName

const (
	noRemedy   = "there is no remedy: this is a limit of omplint"
	describeIt = "describe it in " + config.FileName
	raiseSteps = "raise steps under [limits] in " + config.FileName
	raiseDepth = "raise call-depth under [limits] in " + config.FileName
)

var losses = map[event.LossReason]wording{
	event.NotReached: {
		"not-reached", "no path reaches the code",
		"no path in {function} gets past a test or a call{ at}",
		"check it with the files and flags under which it runs; if it runs under these, this is a limit of omplint",
	},
	event.RunsOnlyOnHost: {
		"runs-only-on-host", "the code runs only on the host",
		"an if or device clause{ at} picks the host on every path",
		"check it with the files and flags under which the clause picks a device",
	},
	event.FarFromEdit: {
		"far-from-edit", "the code is far from the edit",
		"the program is large, so only the code around the edited files was run",
		CheckWhole,
	},
	event.Abandoned: {
		"internal-error", "the analysis failed",
		"an internal error ended the analysis of {function}{ at}",
		ReportDefect,
	},
	event.NoBody: {
		"no-body", "a function has no body",
		"{lost}, in the call of {function}, which has no body",
		"add the function's file, or " + describeIt,
	},
	event.NoModel: {
		"no-model", "a library function has no model",
		"{lost}, in the call of {function}, which comes from a system header and has no model",
		"describe the function in " + config.FileName,
	},
	event.Modelled: {
		"inexact-model", "a model does not say enough",
		"{lost}, in the call of {function}, whose model does not say what becomes of it",
		"if you know what the function does, " + describeIt + ": your model wins over a built-in one",
	},
	event.IndirectCall: {
		"indirect-call", "the target of a call is not known",
		"{lost}, in an indirect call{ of function} that has no one known target",
		"add the file that sets the pointer or constructs the object; a target that is chosen at run time is a limit of omplint",
	},
	event.Recursion: {
		"recursion", "recursion is not followed",
		"{lost}, in a recursive call of {function}",
		"if the function does not offload, " + describeIt + "; otherwise this is a limit of omplint",
	},
	event.NoCaller: {
		"no-caller", "no caller is in sight",
		"{storage} came from the callers of {function}{ at}, which no path from a main reached",
		"check the function together with a program that calls it, such as a test",
	},
	event.NoDefinition: {
		"no-definition", "a global has no definition",
		"{storage} came from a global{ at} that no analysed file defines",
		"add the file that defines the global",
	},
	event.UnknownElement: {
		"unknown-element", "a pointer is kept in an array or a container",
		"{lost}, where a pointer is loaded from an element that is not known",
		noRemedy,
	},
	event.LaterRow: {
		"later-row", "a loop fills a table of pointers",
		"{lost}, where a loop fills a table of pointers, of which only the first row is followed",
		noRemedy,
	},
	event.ChangedInLoop: {
		"changed-in-loop", "a loop changes a pointer",
		"{lost}, in a loop that changes a pointer from pass to pass",
		noRemedy,
	},
	event.PathsDisagree: {
		"paths-disagree", "paths disagree",
		"{lost}, where paths fork that then differ in a mapping or a pointer",
		noRemedy,
	},
	event.UnknownPointer: {
		"unknown-pointer", "a pointer cannot be followed",
		"{lost}, through a pointer that leads to no one known object",
		noRemedy,
	},
	event.UnknownOverlap: {
		"unknown-overlap", "sections or devices cannot be compared",
		"{lost}, where a section or a device cannot be compared with what is mapped",
		noRemedy,
	},
	event.UnknownAttachment: {
		"unknown-attachment", "the runtime may translate pointers",
		"{lost}, where a map lets the runtime translate its pointers in a way that is not followed",
		"map the struct itself before, or together with, what its members point to",
	},
	event.UnknownCondition: {
		"unknown-condition", "a test's value was lost",
		"{storage} is not mapped on a path that rests on a test{ at} whose value was lost, so that path may never run",
		"make sure that the storage is mapped whichever way the test goes",
	},
	event.AttachedByHand: {
		"attached-by-hand", "a device address is stored by hand",
		"{lost}, where a device address is stored, so that the host's copy and the device's differ",
		noRemedy,
	},
	event.Unsupported: {
		"unsupported", "a feature is not supported",
		"{lost}, through a feature that is not followed{: feature}",
		noRemedy,
	},
	event.AfterFault: {
		"after-fault", "a fault hides what follows it",
		"a fault{ at} left {storage} in an undefined state",
		"mend the fault, and run omplint again",
	},
	event.StepLimit: {
		"step-limit", "the limit on steps was reached",
		"the analysis of {function} was cut short{ at} by the limit on steps{, so lost}",
		raiseSteps,
	},
	event.DepthLimit: {
		"depth-limit", "the limit on call-depth was reached",
		"the analysis of {function} was cut short{ at} by the limit on call-depth{, so lost}",
		raiseDepth,
	},
	event.SteppedOver: {
		"stepped-over", "a call was stepped over late in a long run",
		"{function} was stepped over{ at} late in a long run{, so lost}",
		raiseSteps,
	},
	event.ValueLimit: {
		"value-limit", "an object holds too many values",
		"{lost}, where an object has more separate values, or copies of copies, than are kept",
		noRemedy,
	},
}

var omissions = map[Omission]wording{
	Inactive: {
		"inactive", "the preprocessor leaves the code out",
		"inactive{ because}",
		`give {flags} after "--", or in [flag-sets] in ` + config.FileName,
	},
	InactiveInEverySet: {
		"inactive", "the preprocessor leaves the code out",
		"inactive in every flag set{ because}",
		"add a set with {flags} to [flag-sets] in " + config.FileName,
	},
	Unused: {
		"unused", "nothing uses the code",
		"in code that no analysed file instantiates or calls, or that a constant rules out",
		"check the code together with a source that uses it, and with the flags under which it runs",
	},
}

func (c Cause) wording() wording {
	if c.Omission != NoOmission {
		words := omissions[c.Omission]
		if c.Condition.Flag != "" {
			words.title = "the flags leave the programming model off"
		}
		return words
	}
	words := losses[c.Loss.Reason]
	if c.Model == ir.OpenACC {
		words.why, words.remedy = inOpenACC.Replace(words.why), inOpenACC.Replace(words.remedy)
	}
	return words
}

var inOpenACC = strings.NewReplacer(
	"an if or device clause", "an if or self clause", "a mapping or a pointer", "what is present or in a pointer",
	"a map lets", "a data clause lets", "map the struct", "copy in the struct", "mapped", "present",
)

// Remedy says what the user can do, or that there is nothing.
func (c Cause) Remedy() string {
	flags := "the flags that switch the code on"
	if macro := c.Condition.Undefined; macro != "" {
		flags = "-D" + macro
	}
	if flag := c.Condition.Flag; flag != "" && c.Condition.Undefined == "" && c.Condition.Line == "" {
		flags = flag
	} else if flag != "" {
		flags = flag + " and " + flags
	}
	return strings.Replace(c.wording().remedy, "{flags}", flags, 1)
}
