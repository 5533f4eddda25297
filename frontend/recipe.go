package frontend

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/prune"
	"omplint/internal/ir"
)

// recipe is what gives a unit's pruned text again after an edit of its code, without Clang.
type recipe struct {
	Outline   *align.Outline
	Selection prune.Selection
	Standard  string     // which an edit can change, by making the file a module unit
	Dialect   ir.Dialect // which the includes may have decided
}

func encodeRecipe(r recipe, pruned []align.Piece) ([]byte, error) {
	for _, piece := range pruned {
		if piece.Kind == align.System {
			r.Outline.System = append(r.Outline.System, piece.Text)
		}
	}
	var data bytes.Buffer
	packer, _ := flate.NewWriter(&data, flate.BestSpeed) // which is a valid level
	err := errors.Join(gob.NewEncoder(packer).Encode(r), packer.Close())
	return data.Bytes(), err
}

// replay returns neither an answer nor an error if the request's recipe does not serve.
func (t *translation) replay() (*response, error) {
	var r recipe
	if t.Recipe == nil || gob.NewDecoder(flate.NewReader(bytes.NewReader(t.Recipe))).Decode(&r) != nil || r.Standard != t.Job.Flags.Standard {
		return nil, nil
	}
	defer func(dialect ir.Dialect) { t.Job.Flags.Build.Dialect = dialect }(t.Job.Flags.Build.Dialect)
	t.Job.Flags.Build.Dialect = r.Dialect
	preprocessed, ok := r.Outline.Replay(t.open)
	if !ok {
		return nil, nil
	}
	pieces := t.piecesOf(preprocessed)
	if !r.Selection.Suits(pieces) {
		return nil, nil
	}
	unit, err := t.lower(pieces, true)
	switch {
	case unit != nil:
		return &response{Unit: t.finish(unit, preprocessed)}, nil
	case len(t.unsaved) > 0 && isHalfTyped(err):
		return nil, err
	}
	return nil, nil
}

// isHalfTyped recognises the errors that most keystrokes leave behind. Pruning does not cause them,
// so they are not worth confirming on the whole text.
func isHalfTyped(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (strings.HasPrefix(failure.Cause, "expected ") || strings.HasPrefix(failure.Cause, "use of undeclared identifier"))
}
