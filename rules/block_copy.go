package rules

import (
	"cmp"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/model"
)

// This file spells and suggests a call that copies between the host and a device block.

// copyStatement spells a copy in an API, which may be nil. It returns "" if the API does not say how.
func copyStatement(api *model.API, upload bool, to, from, size string) string {
	if api == nil {
		return ""
	}
	hint := api.DownloadHint
	if upload {
		hint = api.UploadHint
	}
	return strings.NewReplacer("{to}", to, "{from}", from, "{size}", size).Replace(hint)
}

// copyWords words a copy between two pointers, whose names may be empty.
func copyWords(api *model.API, upload bool, to, from string) string {
	return quoteOr(strings.TrimSuffix(copyStatement(api, upload, cmp.Or(to, "..."), cmp.Or(from, "..."), "..."), ";"), "a call that copies")
}

// repeatCopy spells a copy of the same storage as an earlier one. It returns "" if it cannot.
func (s *setting) repeatCopy(api *model.API, upload bool, earlier event.Copy) string {
	to, from, size := s.spelling(earlier.Host), s.spelling(earlier.Block), s.spelling(earlier.Size)
	if upload {
		to, from = from, to
	}
	if to == "" || from == "" || size == "" {
		return ""
	}
	return copyStatement(api, upload, to, from, size)
}

// offerCopy suggests an edit that repeats an earlier copy, if the statement's names mean the same there.
func (d *draft) offerCopy(earlier event.Copy, statement string, edit finding.Edit) {
	if d.checker.canRepeat(earlier.Function, statement, earlier.Span, edit.Span) {
		d.offer(unsafe, edit, "Copy with '%s'", strings.TrimSuffix(statement, ";"))
	}
}
