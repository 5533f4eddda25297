package generate

import (
	"math/rand/v2"
	"reflect"
	"slices"
)

const (
	attemptsPerEdit = 6
	maxStatements   = 28
)

// An edit changes a program at random, or leaves it alone where it finds no place.
type edit func(*editor)

// An editor changes one copy of a program.
type editor struct {
	*Program
	random *rand.Rand
}

// newProgram returns the program with the given number in the seed's series. Odd numbers have a fault.
func newProgram(language Language, seed uint64, number int) *Program {
	random := rand.New(rand.NewPCG(seed, uint64(number)))
	isSmallAndCorrect := func(p *Program) bool { return p.isCorrect() && len(p.places(&p.main)) <= maxStatements }
	isFaulty := func(p *Program) bool { return p.forecast().fault != "" }

	// The shape and the holder are chosen once, or those whose outlines are more often correct would prevail.
	shape := someShape(random, language)
	start, slips := func() *Program { return outlineC(random, shape) }, mistakes()
	if language == CPP {
		holder := pick(random, holders()...)
		start = func() *Program { return outlineCPP(random, holder, shape) }
		slips = append(slips, (*editor).missElements, (*editor).spoilLifetime)
	}
	p := start()
	for !isSmallAndCorrect(p) {
		p = start()
	}
	for range 4 + random.IntN(16) {
		p, _ = attempt(p, random, pick(random, growth()...), isSmallAndCorrect)
	}
	if random.IntN(5) < 2 {
		p = addRelatedTests(p, random)
		slips = append(slips, slices.Repeat([]edit{(*editor).spoilRelation}, 4)...)
	}
	if language == CPP {
		p = addCPPFeatures(p, random)
	}
	for planted := number%2 == 0; !planted; {
		p, planted = attempt(p, random, pick(random, slips...), isFaulty)
	}
	return p
}

func (p *Program) isCorrect() bool {
	f := p.forecast()
	return f.fit && f.fault == ""
}

// attempt tries an edit a few times, and returns the first result that is wanted, or else p.
func attempt(p *Program, random *rand.Rand, change edit, wanted func(*Program) bool) (*Program, bool) {
	unchanged := p.clone()
	for range attemptsPerEdit {
		e := &editor{p.clone(), random}
		if change(e); !reflect.DeepEqual(e.Program, unchanged) && wanted(e.Program) {
			return e.Program, true
		}
	}
	return p, false
}

func outlineC(random *rand.Rand, shape *shape) *Program {
	e := &editor{&Program{fixedSize: random.IntN(2) == 0}, random}
	kinds := []storage{heap}
	if e.fixedSize && shape == nil {
		kinds = []storage{heap, heap, heap, stack, stack, global, declareTarget}
	}
	return e.outline(kinds, shape)
}

func outlineCPP(random *rand.Rand, holder holder, shape *shape) *Program {
	e := &editor{&Program{language: CPP, fixedSize: random.IntN(2) == 0, design: design{holder: holder}}, random}
	if holder.maps() {
		e.design.lifetime = lifetime{enters: true, exit: remove}
	}
	if holder == mappingClass && e.chance(2) {
		e.design.lifetime.exit = release
	}
	e.design.methods = holder.isClass() && e.chance(2)
	return e.outline([]storage{heap}, shape)
}

// outline fills the arrays, runs kernels with the transfers that they need, and checks the results.
func (e *editor) outline(kinds []storage, shape *shape) *Program {
	for range 2 + e.random.IntN(3) {
		e.arrays = append(e.arrays, pick(e.random, kinds...))
	}
	if shape != nil {
		e.addMesh(*shape)
	}
	var checks []*stmt
	for v := range variable(len(e.arrays)) {
		if !e.chance(4) {
			e.main = append(e.main, &stmt{op: fill, dst: v, extent: whole(), salt: e.salt()})
		}
		if !e.chance(4) || v == 0 {
			checks = append(checks, &stmt{op: check, src: v, extent: whole(), salt: e.salt()})
		}
	}
	for range 1 + e.random.IntN(3) {
		if e.design.holder.maps() {
			s := e.loop(kernel)
			if e.shape.deepCopy() {
				s.items = e.withMesh(s.needs()) // attaches the arrays, which are present
			}
			e.main = slices.Concat(e.main, updates(s, true, to), []*stmt{s}, updates(s, false, from))
		} else {
			e.main = append(e.main, e.mappingKernel())
		}
	}
	e.main = append(e.main, checks...)
	return e.Program
}

// growth lists the edits that build a correct program up, the more important ones more than once.
func growth() []edit {
	return []edit{
		(*editor).wrapInRegion, (*editor).wrapInRegion, (*editor).wrapInRegion,
		(*editor).wrapInEnterExit, (*editor).wrapInEnterExit, (*editor).wrapInEnterExit,
		(*editor).insertWork, (*editor).insertWork, (*editor).insertWork, (*editor).insertWork,
		(*editor).wrapInRepeat, (*editor).wrapInBranch, (*editor).extractHelper, (*editor).extractHelper,
		(*editor).insertCall, (*editor).insertSwap, (*editor).guardAllDirectives, (*editor).guardDirective,
		(*editor).retypeItem, (*editor).dropItem, (*editor).resizeSection,
	}
}

// mistakes lists the edits that people get wrong.
func mistakes() []edit {
	return []edit{
		(*editor).retypeItem, (*editor).retypeItem, (*editor).dropItem, (*editor).dropDirective, (*editor).dropDirective,
		(*editor).resizeSection, (*editor).resizeSection, (*editor).forgetDetail, (*editor).reorder,
		(*editor).insertWork, (*editor).insertWork, (*editor).insertSwap, (*editor).insertCall, (*editor).guardDirective,
		(*editor).wrapInRegion, (*editor).wrapInEnterExit, (*editor).wrapInRepeat, (*editor).wrapInBranch,
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (e *editor) chance(oneIn int) bool { return e.random.IntN(oneIn) == 0 }

// salt is odd, so that multiplying by it loses no difference between values.
func (e *editor) salt() uint32 { return 2*e.random.Uint32N(500) + 3 }

// somewhere picks the place of a statement that suits.
func (e *editor) somewhere(suits func(*stmt) bool) (place, bool) {
	places := slices.DeleteFunc(e.places(&e.main), func(at place) bool { return !suits(at.stmt()) })
	if len(places) == 0 {
		return place{}, false
	}
	return pick(e.random, places...), true
}

// nearOffload picks the place of a statement other than a host loop, of which a program always has one.
func (e *editor) nearOffload() place {
	at, _ := e.somewhere(func(s *stmt) bool { return s.kind != hostLoop })
	return at
}

func (e *editor) twoArrays() (variable, variable) {
	order := e.random.Perm(len(e.arrays))
	return variable(order[0]), variable(order[1])
}
