package frontend

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/cpp"
	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/headers"
	"omplint/frontend/internal/toolkit"
	"omplint/internal/files"
	"omplint/internal/ir"
)

// toolkits holds one for each dialect.
type toolkits struct{ CUDA, HIP toolkit.Toolkit }

func (t toolkits) of(dialect ir.Dialect) toolkit.Toolkit {
	if dialect == ir.HIP {
		return t.HIP
	}
	return t.CUDA
}

func installedToolkits(options Options) toolkits {
	if options.NoToolkit {
		return toolkits{toolkit.Toolkit{Declined: true}, toolkit.Toolkit{Declined: true}}
	}
	return toolkits{toolkit.Installed(ir.CUDA), toolkit.Installed(ir.HIP)}
}

// Toolkit describes the headers that serve a file of CUDA or HIP whose command names none, such as
// "12.9 (/usr/local/cuda/include)". It returns "" if omplint's own declarations do.
func (f *Frontend) Toolkit(dialect ir.Dialect) string {
	found := f.toolkits.of(dialect)
	if found.Include == "" {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("%s (%s)", found.Version(dialect), found.Include))
}

// job cleans a command and chooses its toolkits. That makes the choice part of its key in the cache.
func (f *Frontend) job(cmd Command) job {
	j := cmd.clean()
	choose := func(dialect ir.Dialect, hint flags.ToolkitHint) toolkit.Toolkit {
		if hint.Declined {
			return toolkit.Toolkit{Declined: true}
		}
		roots := []string{hint.Root}
		if hint.Compiler != "" {
			roots = append(roots, toolkit.Around(hint.Compiler)...)
		}
		if j.Flags.Build.Dialect != ir.Plain {
			roots = append(roots, j.Flags.IncludeDirs()...)
		}
		if named := toolkit.At(dialect, roots...); named.Include != "" {
			return named
		}
		return f.toolkits.of(dialect)
	}
	j.Toolkits = toolkits{choose(ir.CUDA, j.Flags.Toolkits.CUDA), choose(ir.HIP, j.Flags.Toolkits.HIP)}
	return j
}

// runtimes returns the dialects whose headers are on the search path. A plain file gets them only
// once it has missed one, so that its tests with __has_include keep their answers.
func (t *translation) runtimes() []ir.Dialect {
	dialects := slices.Clone(t.missed)
	if own := t.Job.Flags.Build.Dialect; own != ir.Plain {
		dialects = append(dialects, own)
	}
	return dialects
}

// toolkitFlags returns those that precede the command's own search path, and those that follow it.
func (t *translation) toolkitFlags() (before, after []string, err error) {
	set := t.Job.Flags
	if len(t.runtimes()) == 0 {
		return nil, nil, nil
	}
	gpu, err := t.gpuHeaders()
	if err != nil {
		return nil, nil, err
	}
	for _, dialect := range t.runtimes() {
		found := t.Job.Toolkits.of(dialect)
		for _, dir := range found.Dirs() {
			if dir != "/usr/include" { // which must stay behind the C++ library
				after = append(after, "-isystem"+dir)
			}
		}
		if dialect == set.Build.Dialect {
			before = append(before, gpu.CompilerFlags(dialect, found.Include != "")...)
		} else if found.Include == "" {
			after = append(after, gpu.RuntimeFlags(dialect)...)
		}
		if dialect == ir.HIP && !set.Defines(hipPlatforms...) {
			after = append(after, "-D"+hipPlatforms[0])
		}
	}
	if t.guise == asNVCC {
		after = append(after, "-D__omplint_as_nvcc")
	}
	return before, after, nil
}

// hipPlatforms holds the macros of which HIP's headers demand one.
var hipPlatforms = []string{"__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__", "__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"}

// inToolkit reports whether a header is a toolkit's, which is not the user's even inside the project.
func (t *translation) inToolkit(path string) bool {
	return slices.ContainsFunc(t.runtimes(), func(dialect ir.Dialect) bool {
		dir := t.Job.Toolkits.of(dialect).Include
		_, inside := files.Below(dir, path)
		return dir != "" && inside
	})
}

// adjustToolkit learns from a run of the preprocessor, and reports whether another is called for.
func (t *translation) adjustToolkit(run *align.Run, failure error) bool {
	set, missing := &t.Job.Flags, ""
	if fault, ok := errors.AsType[*cpp.Error](failure); ok {
		missing = missingHeader(fault)
	}
	usesHIP := isHIPHeader(missing) || slices.ContainsFunc(run.Includes, func(in align.Include) bool { return isHIPHeader(in.Name) })
	if usesHIP && set.Toolkits.Guessed && set.Build.Dialect == ir.CUDA {
		set.Build.Dialect, t.missed = ir.HIP, nil
		return true
	}
	if t.wantsNVCC(&run.Unit) {
		t.guise = asNVCC
		return true
	}
	// CUDA may need HIP's headers, which can be a layer over its own. The reverse would only clash.
	for _, dialect := range []ir.Dialect{ir.CUDA, ir.HIP} {
		found := t.Job.Toolkits.of(dialect)
		serves := missing != "" && (found.Has(missing) || found.Include == "" && headers.Declares(dialect, missing))
		if dialect == ir.HIP && usesHIP { // Its headers may be found unasked, and then lack a platform.
			serves = serves || failure != nil && missing == "" && !set.Defines(hipPlatforms...) || found.Declined
		}
		if serves && set.Build.Dialect != ir.HIP && !slices.Contains(t.runtimes(), dialect) {
			t.missed = append(t.missed, dialect)
			return true
		}
	}
	return false
}

func isHIPHeader(name string) bool { return strings.HasPrefix(name, "hip/hip_") }
