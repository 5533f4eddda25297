package driver

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"omplint/frontend"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// This file decides what is read as CUDA or HIP where no command says, and what it costs if that fails.

// isTolerated reports whether a failed job only gets a warning, whatever it holds. Clang may lack a
// toolkit or refuse what nvcc accepts, and neither is a fault of the code. See docs/compatibility.md.
func (r *run) isTolerated(j *job) bool {
	if t := r.targetsByName[j.name]; t != nil && r.insistsOn(t) {
		return false
	}
	return languageOf(j.path).isGPU() || lacksToolkit(j.err) && j.command.Dialect() != ir.Plain
}

func lacksToolkit(err error) bool { return isOfKind(err, frontend.MissingToolkit) }

func mayBeOtherLanguage(err error) bool {
	return isOfKind(err, frontend.Syntax, frontend.MissingHeader, frontend.MissingToolkit)
}

func isOfKind(err error, kinds ...frontend.ErrorKind) bool {
	failure, ok := errors.AsType[*frontend.Error](err)
	return ok && slices.Contains(kinds, failure.Kind)
}

// isWrittenForHIP reports whether some files include HIP's headers and none of CUDA's.
func (r *run) isWrittenForHIP(reached []string) bool {
	includes := func(prefix string) bool {
		return slices.ContainsFunc(reached, func(name string) bool {
			return slices.ContainsFunc(r.linesOf(name).Includes, func(header string) bool { return strings.HasPrefix(header, prefix) })
		})
	}
	return includes("hip/") && !includes("cuda.h") && !includes("cuda_runtime")
}

// otherLanguageFor returns the -x with which a C++ file that failed may yet parse, or "". Kernels are often
// kept in such files, and hipcc compiles as HIP even those that have none.
func (r *run) otherLanguageFor(j *job) string {
	language := languageOf(j.path)
	if j.firstFailure != nil || language != cxxSource && language != plainHeader || !mayBeOtherLanguage(j.err) {
		return ""
	}
	tried, likely := j.command.Dialect(), ir.CUDA
	switch {
	case !r.wordsOf(j.name).HasKernels():
		likely = ir.Plain
	case j.listed:
		return ""
	case r.isWrittenForHIP(r.reach(j.command)):
		likely = ir.HIP
	}
	if likely == tried {
		return ""
	}
	return [...]string{ir.Plain: "c++", ir.CUDA: "cuda", ir.HIP: "hip"}[likely]
}

func (r *run) parseInOtherLanguage(jobs []*job) error {
	var retried []*job
	commanded := map[*job]frontend.Command{}
	for _, j := range jobs {
		if language := r.otherLanguageFor(j); language != "" {
			retried, commanded[j] = append(retried, j), j.command
			j.command.Args = slices.Concat(j.command.Args, []string{"-x", language})
			j.firstFailure, j.err = j.err, nil
		}
	}
	if len(retried) == 0 {
		return nil
	}
	err := r.parseAsCommanded(retried)
	for _, j := range retried {
		// Of two failures, the one as CUDA or HIP says what is wrong.
		if j.err != nil && j.command.Dialect() == ir.Plain {
			j.command, j.err = commanded[j], j.firstFailure
		}
	}
	return err
}

// noticeReadAsPlain says that a file which the build compiles as CUDA or HIP was only parsed as C++.
func (r *run) noticeReadAsPlain(j *job) {
	if failure, ok := errors.AsType[*frontend.Error](j.firstFailure); ok {
		r.notices = append(r.notices, report.Notice{
			Level: finding.Warning, Span: ir.Span{File: j.name}, Help: failure.Remedy,
			Message: fmt.Sprintf("this file was read as plain C++, so kernels in its headers may be missed; as CUDA or HIP it fails: %s", failure.Cause),
		})
	}
}
