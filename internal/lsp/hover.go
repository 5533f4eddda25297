package lsp

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// Hover says what the directive under the cursor does to each variable, what crosses the bus for a
// kernel, and whether the directive or the library call there was checked.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	d, err := s.awaitAnalysis(ctx, params.TextDocument.URI)
	if d == nil {
		return nil, err
	}
	text := newSnapshot([]buffer{d.buffer}, s.editor.unit)
	line, col := place(text.file(d.path), params.Position, s.editor.unit)
	contents := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText}
	if s.editor.markdownHover {
		contents.Kind = protocol.MarkupKindMarkdown
	}
	effects, items := effectsAt(*d, line, col), itemsAt(*d, line, col)
	closing := describeCoverage(items, s.editor.markdownHover)
	// Of a kernel that was never run, the verdict says all that is known.
	if k, ok := kernelAmong(*d, items); ok && (len(effects) > 0 || k.Checked()) {
		closing = slices.Insert(closing, 0, describeTraffic(k, s.editor.markdownHover))
	}
	if len(effects) > 0 {
		paragraphs := append([]string{describeEffects(effects, s.editor.markdownHover)}, closing...)
		if d.last.preview {
			paragraphs = append(paragraphs, "This holds for any caller; the rest of the program is still being analysed.")
		}
		contents.Value = strings.Join(paragraphs, "\n\n")
		return &protocol.Hover{Contents: contents, Range: new(text.rangeOf(effects[0].Directive))}, nil
	}
	if len(items) > 0 {
		contents.Value = "omplint: " + strings.Join(closing, "\n\n")
		return &protocol.Hover{Contents: contents, Range: new(text.rangeOf(items[0].Span))}, nil
	}
	isOpenACC := openACCPragma.MatchString(text.file(d.path).Line(line))
	if !isOpenACC && !targetPragma.MatchString(text.file(d.path).Line(line)) {
		return nil, nil
	}
	switch {
	case d.stale:
		contents.Value = "omplint is still analysing this file."
	case !d.last.covers(d.buffer) || d.last.failedIn(d.buffer):
		contents.Value = "omplint has not analysed this file, so what this directive does is unknown."
	case d.last.preview:
		contents.Value = "omplint is still analysing the rest of the program."
	case isOpenACC:
		contents.Value = "omplint saw this OpenACC directive move no data."
	default:
		contents.Value = "omplint saw this directive map nothing."
	}
	return &protocol.Hover{Contents: contents}, nil
}

// The directives that may move data.
var (
	targetPragma  = regexp.MustCompile(`^\s*#\s*pragma\s+omp\s+target\b`)
	openACCPragma = regexp.MustCompile(`^\s*#\s*pragma\s+acc\s+(parallel|serial|kernels|data|enter|exit|update|host_data)\b`)
)

// effectsAt returns the effects of the directive at a place, one for each variable.
func effectsAt(d document, line, col int32) []event.Effect {
	if d.stale {
		return nil
	}
	var effects []event.Effect
	for _, effect := range d.last.effects {
		if contains(effect.Directive, line, col) && d.is(effect.Directive.File) {
			effects = append(effects, effect)
		}
	}
	return event.MergeEffects(effects)
}

func contains(span ir.Span, line, col int32) bool {
	return (line > span.Line || line == span.Line && col >= span.Col) &&
		(line < span.EndLine || line == span.EndLine && col <= span.EndCol)
}

func describeEffects(effects []event.Effect, markdown bool) string {
	text := "omplint: what this directive does\n"
	if first := effects[0]; first.Model == ir.OpenACC && strings.HasPrefix(first.Clause, "acc_") {
		text = "omplint: what this OpenACC routine does\n"
	} else if first.Model == ir.OpenACC {
		text = "omplint: what this OpenACC directive does\n"
	}
	for _, effect := range effects {
		name := asCode(effect.Name, markdown)
		if effect.Captured {
			name += " (captured by a lambda)"
		} else if effect.Implicit {
			name += " (implicit)"
		} else if effect.Model == ir.OpenACC && effect.Clause != "" {
			name += " (" + effect.Clause + ")"
		}
		text += "\n- " + name + ": " + describeActions(effect.Actions, effect.Model)
	}
	return validText(text)
}

func asCode(text string, markdown bool) string {
	text = strings.Join(strings.Fields(text), " ")
	if markdown {
		return "`" + strings.ReplaceAll(text, "`", "'") + "`" // the user's text must not end the code span
	}
	return text
}

// openACCPhrases holds the actions that OpenACC's users know in other words.
var openACCPhrases = map[event.Actions]string{
	event.PassesByValue:      "firstprivate: passes the value in, and never back",
	event.Privatises:         "private: gives the kernel a variable of its own, which starts with no value",
	event.TakesDeviceAddress: "uses the address as the device's, and copies nothing",
	event.TranslatesIfMapped: "translates the pointer if what it points to is present, and copies none of that",
	event.SharesMemory:       "uses the host's own storage, since the device shares that memory",
	event.OnlyCounts:         "is present, so it only changes a reference counter, and copies nothing",
	event.FindsNothing:       "is not present on the device",
	event.Undetermined:       "unknown, since it may or may not be present already",
}

// describeActions gives the steps of a directive that has work to do, in their order, and then
// what it does instead on other paths or for other callers.
func describeActions(actions event.Actions, model ir.Model) string {
	type phrase struct {
		action event.Actions
		text   string
	}
	matching := func(phrases ...phrase) (texts []string) {
		for _, p := range phrases {
			if model == ir.OpenACC {
				p.text = cmp.Or(openACCPhrases[p.action], p.text)
			}
			if actions&p.action != 0 {
				texts = append(texts, p.text)
			}
		}
		return texts
	}
	// Under "always", a map of what is present copies at one end of its region and counts at the other.
	if actions&(event.Allocates|event.Removes) == 0 && actions&(event.CopiesToDevice|event.CopiesToHost) != 0 {
		actions &^= event.OnlyCounts | event.StaysResident
	}
	steps := matching(
		phrase{event.Allocates, "allocates on the device"},
		phrase{event.CopiesToDevice, "copies to the device"},
		phrase{event.Translates, "translates the pointer to its device address"},
		phrase{event.CopiesToHost, "copies to the host"},
		phrase{event.Removes, "frees the device copy"},
	)
	cases := matching(
		phrase{event.PassesByValue, "passes the value in, and never back"},
		phrase{event.Privatises, "gives the region a variable of its own, which starts with no value"},
		phrase{event.KeepsHostAddress, "passes the pointer in as it is, with no translation"},
		phrase{event.TakesDeviceAddress, "uses the address as the device's, and maps nothing"},
		phrase{event.TranslatesIfMapped, "translates the pointer if what it points to is mapped, and copies none of that"},
		phrase{event.SharesMemory, "uses the host's own storage, since memory is unified"},
		phrase{event.StaysResident, "uses the copy that is always on the device, and copies nothing"},
		phrase{event.OnlyCounts, "only changes the reference count, and copies nothing"},
		phrase{event.FindsNothing, "finds nothing on the device"},
		phrase{event.RunsOnHost, "stays on the host"},
		phrase{event.Undetermined, "unknown, since it depends on what is on the device already"},
	)
	if len(steps) > 0 {
		cases = slices.Insert(cases, 0, strings.Join(steps, ", "))
	}
	if len(cases) == 0 {
		return "nothing"
	}
	return strings.Join(cases, "; at other times ")
}
