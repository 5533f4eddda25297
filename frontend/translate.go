package frontend

import (
	"errors"
	"fmt"
	"os"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/align"
	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/depend"
	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/lower"
	"omplint/frontend/internal/mark"
	"omplint/frontend/internal/overlay"
	"omplint/frontend/internal/permit"
	"omplint/frontend/internal/prune"
	"omplint/frontend/internal/survey"
	"omplint/internal/ir"
	"omplint/internal/ir/codec"
	"omplint/internal/toolchain"
)

// translation is one job in a worker.
type translation struct {
	*request
	*server
	unsaved overlay.Files
	opened  map[string]lexedFile
	// missed holds the dialects, other than the file's own, whose headers it has turned out to need.
	missed     []ir.Dialect
	guise      guise
	deviceText *survey.DeviceText
	// models is the job's flags, with OpenMP off if the unit stacksModels.
	models       flags.Set
	stacksModels bool
	parses       int
	retries      int // for -fpermissive, that are under way
}

func (t *translation) run() (*response, error) {
	t.settleMachine()
	t.chooseStandard()
	if answer, err := t.replay(); answer != nil || err != nil {
		return answer, err
	}
	return t.translateInEitherGuise()
}

func (t *translation) translate() (*response, error) {
	run, trace, err := t.preprocessWithPlainSpaces()
	if err != nil {
		return nil, err
	}
	pieces := t.piecesOf(&run.Unit)
	if !t.NoPrune {
		// The whole text has the last word on an error.
		if answer, err := t.pruned(pieces, run, trace); answer != nil || err != nil && !isSyntax(err) {
			return answer, err
		}
	}
	unit, err := t.lower(pieces, false)
	if err != nil {
		return nil, err
	}
	return &response{Unit: t.finish(unit, &run.Unit), Trace: trace}, nil
}

// piecesOf prepares for lowering a preprocessed unit.
func (t *translation) piecesOf(unit *align.Unit) []align.Piece {
	t.models = t.Job.Flags
	pieces := withModelsOf(t.models, unit.Pieces)
	if t.stacksModels = t.models.Obeys(ir.OpenACC, true) && stacksModels(pieces); t.stacksModels {
		t.models = t.models.Without(ir.OpenMP)
		pieces = withModelsOf(t.models, pieces)
	}
	if set := t.Job.Flags; set.Language == flags.CPlusPlus && (set.Obeys(ir.OpenACC, true) || set.Compiler.Family == toolchain.NVHPC) {
		pieces = permit.Restrict(pieces)
	}
	if t.Job.Flags.Build.Dialect != ir.Plain {
		t.deviceText = survey.NewDeviceText(unit)
		return t.flatten(permit.Launches(joinChevrons(pieces)))
	}
	return t.flatten(pieces)
}

// pruned returns neither an answer nor an error if the pruned text does not serve.
func (t *translation) pruned(pieces []align.Piece, run *align.Run, trace *depend.Trace) (*response, error) {
	pruned, selection, ok := prune.System(pieces, t.Job.Flags.Language == flags.CPlusPlus)
	if !ok {
		return nil, nil
	}
	unit, err := t.lower(pruned, true)
	if unit == nil {
		return nil, err
	}
	answer := &response{Unit: t.finish(unit, &run.Unit), Trace: trace}
	if run.Outline != nil && t.WantRecipe {
		answer.Recipe, err = encodeRecipe(recipe{run.Outline, selection, t.Job.Flags.Standard, t.Job.Flags.Build.Dialect}, pruned)
	}
	return answer, err
}

func isSyntax(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (failure.Kind == Syntax || failure.Kind == MissingToolkit)
}

// finish adds to a unit what the preprocessor knows, and encodes it.
func (t *translation) finish(unit *ir.Unit, preprocessed *align.Unit) []byte {
	unit.Build.UnifiedMemory = unit.Build.UnifiedMemory || preprocessed.UnifiedMemory
	unit.Pragmas, unit.StacksModels = survey.Pragmas(preprocessed, t.models), t.stacksModels
	for _, file := range preprocessed.Files {
		if file.Path != t.Job.File {
			unit.Includes = append(unit.Includes, file.Path)
		}
	}
	acc.ReadBarePointers(unit)
	return codec.Marshal(unit, t.Job.checkout().Strip)
}

// lower parses again without each optional stretch that Clang rejects. It returns neither a unit
// nor an error if pruning may have cost a function.
func (t *translation) lower(pieces []align.Piece, pruned bool) (*ir.Unit, error) {
	if err := checkNesting(t.Job.File, pieces); err != nil {
		return nil, err
	}
	result, err := mark.Write(t.Job.File, t.Job.Flags.Language == flags.CPlusPlus, pieces)
	if err != nil {
		return nil, err
	}
	result.Source.OpenACC = t.Job.Flags.Build.OpenACC
	lib, err := t.library()
	if err != nil {
		return nil, noClang(err)
	}
	// The text is preprocessed already, so no macro may touch it again, and the search for a GCC
	// installation is sent where it ends at once.
	args := append(t.Job.Flags.LanguageFlags(t.Install.Major), "-w", "-undef", "-nostdinc", "-ferror-limit=0", "-fno-spell-checking",
		"--gcc-toolchain="+os.DevNull)
	for {
		parsed, err := t.parse(lib, result.Source, args)
		fault, inText := errors.AsType[*clang.Diagnostic](err)
		switch {
		case err == nil:
			defer func() { go parsed.Close() }() // the answer need not wait for that
			unit := lower.Unit(parsed, result.Source, lower.GPU{Dialect: t.Job.Flags.Build.Dialect, HidesDeviceCode: t.deviceText.Hides}, pruned)
			if unit != nil {
				unit.Build = t.Job.Flags.Build
				unit.Build.UnifiedMemory = unit.Build.UnifiedMemory || result.UnifiedMemory
				unit.Build.Indirect = result.Indirect
			}
			return unit, nil
		case !inText:
			return nil, rejectedFlags(t.Job.File, fmt.Sprint(err))
		case !result.Source.Blank(fault.Offset):
			return t.rejected(pieces, pruned, result.Source, fault)
		}
	}
}
