package generate

import (
	"cmp"
	"slices"
)

// A Fault is what the model sees going wrong first on a path. It is named after the rule that should report it.
type Fault string

const (
	uninitDeviceRead     Fault = "uninit-device-read"
	staleDeviceRead      Fault = "stale-device-read"
	staleHostRead        Fault = "stale-host-read"
	lostHostWrite        Fault = "lost-host-write"
	sectionOutOfBounds   Fault = "section-out-of-bounds"
	accessOutsideSection Fault = "access-outside-section"
	unmappedPointer      Fault = "unmapped-pointer"
	sectionOverlap       Fault = "section-overlap"
	notMapped            Fault = "not-mapped"
	missingExitData      Fault = "missing-exit-data"
)

// An input is one command line of a program.
type input struct {
	flags   [3]bool // by flag
	steps   int
	setting setting
}

// A forecast is what the model expects of a program on all its inputs.
type forecast struct {
	fit   bool  // the program is usable: either no path has a fault, or one of its runs must show it
	fault Fault // empty for a correct program
	at    *stmt // where it shows; nil for the program's end
	runs  []expectation

	difference Difference // the first on any path
}

type expectation struct {
	input
	sum uint32 // with one memory for host and device
}

// forecast tries every value of the flags, with every setting. Programs run with 2 and 3 steps; other
// counts are only simulated, to be sure that no path at all gives omplint a true reason to warn.
func (p *Program) forecast() forecast {
	var f forecast
	u := p.uses(p.main)
	if !p.wellFormed(u) {
		return f
	}
	latent := false
	for _, in := range p.inputs(u) {
		m := simulate(p, u.arrays(), in)
		if m.unspecified {
			return forecast{}
		}
		f.difference = cmp.Or(f.difference, m.difference)
		latent = latent || m.fault != ""
		if in.steps != 2 && in.steps != 3 {
			continue
		}
		if f.fault == "" && (m.crashed || m.sum != m.idealSum) {
			f.fault, f.at = m.fault, m.faultAt
		}
		f.runs = append(f.runs, expectation{in, m.idealSum})
	}
	f.fit = f.fault != "" || !latent
	return f
}

func (p *Program) inputs(u uses) []input {
	relation := unrelated
	if u.related {
		relation = p.relation
	}
	var inputs []input
	for _, setting := range relation.settings() {
		inputs = append(inputs, input{flags: [3]bool{always: true}, steps: 2, setting: setting})
	}
	for _, f := range u.flags {
		for _, in := range inputs {
			in.flags[f] = true
			inputs = append(inputs, in)
		}
	}
	if u.steps {
		for _, in := range inputs {
			for _, in.steps = range []int{3, 0, 1, 4, 5} {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}

// A cell is one element on one side. Version 0 was never written. Its value counts as 0, the only
// one that a program's data and stray memory are likely to share.
type cell struct {
	version int
	value   uint32
}

type cells [size]cell

type object struct {
	onHeap      bool
	ideal, host cells
	entry       *entry // nil while absent
	attached    *entry // what the device's copy of the member points to
}

// A machine runs a program twice at once: with one memory, and with a device that has its own.
type machine struct {
	*Program
	input
	elements      [][]*object // of the container, or else one; by variable
	objects       []*object   // by variable, in the current function and visit
	declared      []variable  // those that the printed program has
	calledOnce    map[*stmt]bool
	inHelper      bool
	meshCount     int
	counters      meshCounters
	current       *stmt
	version       int
	sum, idealSum uint32

	fault       Fault
	faultAt     *stmt
	crashed     bool
	unspecified bool
	difference  Difference
}

func simulate(p *Program, declared []variable, in input) *machine {
	m := &machine{Program: p, input: in, version: 1, declared: declared, calledOnce: map[*stmt]bool{}, counters: newMeshCounters()}
	m.elements = make([][]*object, p.design.elements())
	for i := range m.elements {
		for v := range variable(len(p.arrays)) {
			m.elements[i] = append(m.elements[i], m.create(v))
		}
	}
	m.objects = m.elements[0]
	m.block(p.main)
	m.current = nil
	for _, objects := range m.elements {
		for _, v := range m.declared {
			m.destroy(objects[v])
		}
	}
	if m.meshCount > 0 {
		m.report(missingExitData, false)
	}
	return m
}

func (m *machine) create(v variable) *object {
	kind, o := m.arrays[v], &object{onHeap: m.onHeap(v)}
	if kind == global || kind == declareTarget || m.zeroes() {
		for i := range size {
			o.host[i].version, o.ideal[i].version = 1, 1
		}
	}
	if kind == declareTarget {
		o.entry = &entry{extent: whole(), permanent: true, cells: o.host}
	}
	if life := m.design.lifetime; life.enters {
		m.acquire(section{item: item{extent: life.extent(), kind: alloc}, object: o})
	}
	return o
}

func (m *machine) destroy(o *object) {
	if life := m.design.lifetime; life.exit != "" {
		m.finish([]section{{item: item{extent: life.extent(), kind: life.exit}, object: o}})
	}
	if o.entry != nil && !o.entry.permanent {
		m.report(missingExitData, o.onHeap)
	}
}

// report notes a fault, and whether it stops the real run. The model goes on, for the ideal sum.
func (m *machine) report(fault Fault, crashes bool) {
	if m.fault == "" {
		m.fault, m.faultAt = fault, m.current
	}
	m.crashed = m.crashed || crashes
}

// giveUp marks a step whose effect the model cannot tell. After a crash that no longer matters.
func (m *machine) giveUp() { m.unspecified = m.unspecified || !m.crashed }

func (m *machine) block(block []*stmt) {
	for _, s := range block {
		m.current = s
		if m.holds(s.when) {
			m.execute(s)
		} else {
			m.skip(s)
		}
	}
}

// skip runs a statement whose condition is false.
func (m *machine) skip(s *stmt) {
	switch s.kind {
	case branch:
		m.block(s.orElse)
	case region:
		m.block(s.body)
	case kernel:
		m.loop(s, m.hostView(s.dst), m.hostView(s.src))
	default:
	}
}

func (m *machine) execute(s *stmt) {
	switch s.kind {
	case hostLoop:
		m.loop(s, m.hostView(s.dst), m.hostView(s.src))
	case kernel:
		m.launch(s)
	case region:
		sections := m.resolve(s.items)
		m.begin(sections)
		m.hold(sections, 1)
		m.block(s.body)
		m.hold(sections, -1)
		m.current = s
		m.finish(sections)
	case enter:
		m.begin(m.resolve(s.items))
	case exit:
		sections := m.resolve(s.items)
		m.compareExit(sections)
		m.finish(sections)
	case update:
		m.update(s)
	case branch, stages:
		m.block(s.body)
	case timeLoop:
		m.timeLoop(s)
	case raise:
		m.store(true)
	case repeat:
		trips := s.trips
		if trips == 0 {
			trips = m.steps
		}
		for range trips {
			m.block(s.body)
		}
	case swap:
		m.exchange(s)
	case call:
		m.call(s)
	case visit:
		outside := m.objects
		first, stop := m.design.reach(s.span)
		for _, m.objects = range m.elements[first:stop] {
			m.block(s.body)
		}
		m.objects = outside
	case callback:
		m.callback(s)
	case chore, logging:
	}
}

func (m *machine) callback(s *stmt) {
	switch {
	case s.caller == functionTable:
		for i := range s.body {
			m.function(s.body[i : i+1])
		}
	case !m.calledOnce[s]:
		m.calledOnce[s] = s.caller == callOnce
		m.block(s.body)
	}
}

// function runs the body of one. A mesh that it gets by value is absent at first, and must be so at the end.
func (m *machine) function(body []*stmt) {
	if m.shape.access != byValue {
		m.block(body)
		return
	}
	count, counters, attached := m.meshCount, m.counters, map[*object]*entry{}
	for _, o := range m.objects {
		attached[o], o.attached = o.attached, nil
	}
	m.meshCount, m.counters = 0, newMeshCounters()
	m.block(body)
	if m.meshCount > 0 {
		m.giveUp() // another call's copy may get the same address
	}
	m.meshCount, m.counters = count, counters
	for o, e := range attached {
		o.attached = e
	}
}

// call passes pointers in C and references to the owners in C++. Only there does a swap outlast the call.
func (m *machine) call(s *stmt) {
	objects, inHelper := m.objects, m.inHelper
	if m.language == C {
		m.objects = slices.Clone(objects)
	}
	m.inHelper = true
	m.exchange(s)
	m.function(m.helpers[s.helper])
	m.exchange(s)
	m.objects, m.inHelper = objects, inHelper
}

func (m *machine) exchange(s *stmt) {
	m.objects[s.dst], m.objects[s.src] = m.objects[s.src], m.objects[s.dst]
}

// A view is an array as a loop sees it: through an entry of the device's table, or in host memory.
type view struct {
	object *object
	entry  *entry
}

func (m *machine) hostView(v variable) view { return view{object: m.objects[v]} }

func (m *machine) cell(v view, i int) *cell {
	if v.entry == nil {
		return &v.object.host[i]
	}
	if i < v.entry.lo.index() || i >= v.entry.hi.index() {
		m.report(accessOutsideSection, false)
	}
	return &v.entry.cells[i]
}

// A pair is one value in the real run and in the ideal one.
type pair struct{ real, ideal uint32 }

func (m *machine) read(v view, i int) pair {
	got, want := *m.cell(v, i), v.object.ideal[i]
	switch {
	case want.version == 0:
		m.unspecified = true
	case got.version == want.version:
	case v.entry == nil:
		m.report(staleHostRead, false)
	case got.version == 0:
		m.report(uninitDeviceRead, false)
	default:
		m.report(staleDeviceRead, false)
	}
	return pair{got.value, want.value}
}

func (m *machine) loop(s *stmt, dst, src view) {
	m.version++
	sum := m.sum
	first, stop := m.indices(s.extent, s.clamped)
	for i := first; i < stop; i++ {
		var x, y pair
		switch s.op {
		case fill:
		case scale:
			x = m.read(src, i)
		case accumulate:
			x, y = m.read(src, i), m.read(dst, i)
		case stencil:
			x, y = m.read(src, i-1), m.read(src, i+1)
		case check:
			x = m.read(src, i)
			m.sum += s.value(i, x.real, 0)
			m.idealSum += s.value(i, x.ideal, 0)
			continue
		}
		*m.cell(dst, i) = cell{m.version, s.value(i, x.real, y.real)}
		dst.object.ideal[i] = cell{m.version, s.value(i, x.ideal, y.ideal)}
	}
	if s.losesSum {
		m.sum = sum
		m.report(staleHostRead, false)
	}
}

// value mirrors the expressions that the printer writes.
func (s *stmt) value(index int, x, y uint32) uint32 {
	i := uint32(index)
	switch s.op {
	case fill:
		return s.salt * (i + 1)
	case scale:
		return 3*x + s.salt
	case check:
		return x * (2*i + s.salt)
	default:
		return x + y
	}
}
