package driver

import (
	"errors"
	"fmt"
	"slices"

	"omplint/frontend"
	"omplint/internal/ir"
	"omplint/internal/link"
)

// A unit is a parsed job.
type unit struct {
	outline
	ir *ir.Unit
}

// An outline is all that the driver needs of a unit but for analysing it.
type outline struct {
	Symbols  link.Summary
	Includes []string
	Pragmas  []ir.Pragma
	// Lowered lists the directives of the functions that the unit defines or reaches.
	Lowered []ir.Span
}

func outlineOf(u *ir.Unit) outline {
	o := outline{Symbols: link.Symbols(u), Includes: u.Includes, Pragmas: u.Pragmas}
	for _, f := range u.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			if d, ok := instr.(*ir.Directive); ok {
				o.Lowered = append(o.Lowered, d.Span)
			}
		})
	}
	return o
}

// parse fails only if no file at all can be parsed.
func (r *run) parse(jobs []*job) error {
	err := r.inParallel(Parsing, len(jobs), func(i int) {
		if j := jobs[i]; j.err == nil {
			j.err = guarded(func() (err error) {
				j.unit, err = r.parseJob(j)
				return err
			})
		}
	})
	for _, j := range jobs {
		if failure, ok := errors.AsType[*frontend.Error](j.err); ok && failure.Kind == frontend.NoClang {
			return failure
		}
	}
	return err
}

func (r *run) parseJob(j *job) (*unit, error) {
	parser, err := r.session.frontend(j.project.config.Limits)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(r.ctx, j.command, r.overlay)
	// Nothing says in which language a lone ".h" file is written.
	if failure, ok := errors.AsType[*frontend.Error](err); ok && languageOf(j.path) == header && j.entry == nil &&
		(failure.Kind == frontend.Syntax || failure.Kind == frontend.MissingHeader) {
		j.command.Args = append(j.command.Args, "-x", "c++")
		parsed, err = parser.Parse(r.ctx, j.command, r.overlay)
	}
	if err != nil {
		return nil, err
	}
	return &unit{outline: outlineOf(parsed), ir: parsed}, nil
}

func (r *run) load(j *job) (*ir.Unit, error) { return j.unit.ir, nil }

// errInternal marks a defect of omplint's own.
var errInternal = errors.New("internal error")

// guarded turns a panic into an error, so that a defect costs one file or program and one message.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errInternal, cause)
		}
	}()
	return work()
}

// included returns the names of the files that the parsed sources include.
func (r *run) included() map[string]bool {
	included := map[string]bool{}
	for _, j := range r.jobs {
		if j.unit != nil {
			for _, path := range j.unit.Includes {
				if name := r.names.of(path); name != j.name {
					included[name] = true
				}
			}
		}
	}
	return included
}

// planLoneHeaders adds and returns jobs for the requested headers that no source brought in.
func (r *run) planLoneHeaders() []*job {
	first, included := len(r.jobs), r.included()
	// A header whose includer failed is covered by that failure.
	for _, j := range r.jobs {
		if j.err != nil && slices.ContainsFunc(r.targets, func(t *target) bool { return languageOf(t.path) == header }) {
			for _, name := range r.reach(j.path, j.command) {
				included[name] = true
			}
		}
	}
	for _, t := range r.targets {
		switch {
		case languageOf(t.path) != header || included[t.name]:
		case r.insistsOn(t) || r.interestOf(t.path, t.project.config) > nothingToCheck:
			c := unlistedChoice(t.path, t.project, wanted)
			c.optional = !r.insistsOn(t)
			r.addLinkSet([]*choice{c})
		case t.named:
			r.skip(t.name, skipReasonFor(t.project))
		}
	}
	return r.jobs[first:]
}
