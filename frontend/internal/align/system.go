package align

import (
	"strings"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/omp"
	"omplint/internal/ir"
)

// DroppedDirective starts the line that stands in a system function for a directive, and
// DroppedOffload is that line for one that uses a device.
const (
	DroppedDirective = "#pragma omplint directive"
	DroppedOffload   = DroppedDirective + " offload"
)

// systemText gathers a stretch of system headers. Their directives are not analysed.
type systemText struct {
	parts         []string
	variants      int // depth of begin declare variant; functions in there are dropped, as they clash with their bases
	unifiedMemory bool
}

func (s *systemText) addCode(text string) {
	if s.variants == 0 && text != "" {
		s.parts = append(s.parts, text)
	}
}

// addPragma takes what follows the word "pragma".
func (s *systemText) addPragma(text string) {
	if strings.HasPrefix(text, "pack") || strings.HasPrefix(text, "clang force_cuda_host_device") {
		s.addCode("#pragma " + text)
	}
	if directive, isOpenACC := strings.CutPrefix(text, "acc "); isOpenACC {
		if tokens := lex.Split(directive, ir.Span{}); !acc.IsDeclarative(tokens) {
			s.addDropped(acc.IsOffload(tokens))
		}
	}
	directive, isOpenMP := strings.CutPrefix(text, "omp ")
	if !isOpenMP {
		return
	}
	tokens := lex.Split(directive, ir.Span{})
	switch d, err := omp.Parse(tokens); {
	case err != nil:
	case d.Form == omp.Region, d.Form == omp.StandAlone, d.Form == omp.Metadirective, d.Form == omp.BeginMetadirective:
		s.addDropped(omp.IsOffload(tokens))
	case d.Form == omp.BeginDeclareVariant:
		s.variants++
	case d.Form == omp.EndDeclareVariant && s.variants > 0:
		s.variants--
	case d.RequiresUnifiedMemory():
		s.unifiedMemory = true
	}
}

func (s *systemText) addDropped(offloads bool) {
	if offloads {
		s.addCode(DroppedOffload)
	} else {
		s.addCode(DroppedDirective)
	}
}

func (s *systemText) take() string {
	text := strings.Join(s.parts, "\n")
	s.parts = s.parts[:0]
	return text
}
