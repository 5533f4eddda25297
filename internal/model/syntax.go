package model

import "strconv"

// maxNesting bounds the recursion that a file can cause.
const maxNesting = 100

// node is a statement or an expression as it is written.
type node struct {
	form form
	line int
	// word is the name, the operator, the member or what is called.
	word    string
	number  int64
	kids    []*node
	label   token // before the colon, if this is an argument that has one
	pattern pattern
}

type form uint8

const (
	numberForm  form = iota
	nameForm         // word
	unaryForm        // word kids[0]
	binaryForm       // kids[0] word kids[1]
	choiceForm       // kids[0] ? kids[1] : kids[2]
	memberForm       // kids[0]->word
	indexForm        // kids[0][kids[1]]
	sectionForm      // kids[0][:kids[1]]
	callForm         // word(kids...)
	testForm         // is(kids[0], pattern)
	listForm         // [kids...]
	assignForm       // kids[0] = kids[1]
	ifForm           // if kids[0] kids[1] else kids[2]
	forForm          // for word < kids[0] kids[1], or for word < kids[0] in kids[2] kids[1]
	blockForm        // { kids... }
)

type parser struct {
	tokens  []token
	nesting int
}

func newParser(src text) *parser { return &parser{tokens: tokenize(src)} }

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.tokens[0]
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(word string) bool {
	found := p.peek().text == word
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(word string) {
	if t := p.next(); t.text != word {
		fail(t.line, "expected %v, found %v", token{text: word}, t)
	}
}

func (p *parser) name() token {
	t := p.next()
	if !t.isName() {
		fail(t.line, "expected a name, found %v", t)
	}
	return t
}

func (p *parser) skipLineBreaks() {
	for p.peek().text == "\n" {
		p.next()
	}
}

func (p *parser) descend() (ascend func()) {
	if p.nesting++; p.nesting > maxNesting {
		fail(p.peek().line, "nested more than %d deep", maxNesting)
	}
	return func() { p.nesting-- }
}

// commaList calls item for each element up to and including the closing token.
func (p *parser) commaList(closing string, item func()) {
	for !p.accept(closing) {
		item()
		if !p.accept(",") {
			p.expect(closing)
			return
		}
	}
}

func parseBody(src text) *node { return newParser(src).statements("") }

func (p *parser) statements(closing string) *node {
	block := &node{form: blockForm, line: p.peek().line}
	for !p.accept(closing) {
		if p.accept("\n") || p.accept(";") {
			continue
		}
		if p.peek().text == "" {
			p.expect(closing)
		}
		block.kids = append(block.kids, p.statement())
		if t := p.peek(); t.text != "\n" && t.text != ";" && t.text != closing && t.text != "" {
			fail(t.line, `expected ";" or a new line before %v`, t)
		}
	}
	return block
}

func (p *parser) statement() *node {
	defer p.descend()()
	line := p.peek().line
	if p.peek().text == "for" && p.tokens[1].isName() {
		return p.loop()
	}
	if !p.accept("if") {
		left := p.expression()
		if !p.accept("=") {
			return left
		}
		return &node{form: assignForm, line: line, kids: []*node{left, p.expression()}}
	}
	condition := p.expression()
	p.expect("{")
	then, otherwise := p.statements("}"), &node{form: blockForm, line: line}
	if p.accept("else") {
		if p.peek().text == "if" {
			otherwise = p.statement()
		} else {
			p.expect("{")
			otherwise = p.statements("}")
		}
	}
	return &node{form: ifForm, line: line, kids: []*node{condition, then, otherwise}}
}

func (p *parser) loop() *node {
	loop := &node{form: forForm, line: p.next().line, word: p.name().text}
	p.expect("<")
	loop.kids = []*node{p.expression(), nil}
	if p.accept("in") {
		loop.kids = append(loop.kids, p.expression())
	}
	p.expect("{")
	loop.kids[1] = p.statements("}")
	return loop
}

func (p *parser) expression() *node {
	defer p.descend()()
	condition := p.binary(1)
	if !p.accept("?") {
		return condition
	}
	then := p.expression()
	p.expect(":")
	return &node{form: choiceForm, line: condition.line, kids: []*node{condition, then, p.expression()}}
}

// precedence is C's, or 0 for what is no binary operator.
func precedence(op string) int {
	switch op {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=":
		return 6
	case "<", "<=", ">", ">=":
		return 7
	case "<<", ">>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	}
	return 0
}

func (p *parser) binary(lowest int) *node {
	x := p.unary()
	for precedence(p.peek().text) >= lowest {
		op := p.next()
		x = &node{form: binaryForm, line: op.line, word: op.text, kids: []*node{x, p.binary(precedence(op.text) + 1)}}
	}
	return x
}

func (p *parser) unary() *node {
	defer p.descend()()
	p.skipLineBreaks()
	if t := p.peek(); p.accept("*") || p.accept("-") || p.accept("!") {
		return &node{form: unaryForm, line: t.line, word: t.text, kids: []*node{p.unary()}}
	}
	x := p.primary()
	for {
		switch {
		case p.accept("->"):
			x = &node{form: memberForm, line: x.line, word: p.name().text, kids: []*node{x}}
		case p.accept("["):
			x = &node{form: indexForm, line: x.line, kids: []*node{x}}
			if p.accept(":") {
				x.form = sectionForm
			}
			x.kids = append(x.kids, p.expression())
			p.expect("]")
		default:
			return x
		}
	}
}

func (p *parser) primary() *node {
	t := p.peek()
	switch {
	case p.accept("("):
		inner := p.expression()
		p.expect(")")
		return inner
	case p.accept("["):
		list := &node{form: listForm, line: t.line}
		p.commaList("]", func() { list.kids = append(list.kids, p.expression()) })
		return list
	case t.isNumber():
		value, err := strconv.ParseInt(p.next().text, 0, 64)
		if err != nil {
			fail(t.line, "%v is not an integer of 64 bits", t)
		}
		return &node{form: numberForm, line: t.line, number: value}
	case !t.isName():
		fail(t.line, "expected an operand, found %v", t)
	}
	name := p.qualifiedName()
	if !p.accept("(") {
		return &node{form: nameForm, line: t.line, word: name}
	}
	if name == "is" {
		test := &node{form: testForm, line: t.line, kids: []*node{p.expression()}}
		p.expect(",")
		test.pattern = p.pattern()
		p.expect(")")
		return test
	}
	call := &node{form: callForm, line: t.line, word: name}
	p.commaList(")", func() { call.kids = append(call.kids, p.argument()) })
	return call
}

func (p *parser) qualifiedName() string {
	name := p.name().text
	for p.accept("::") {
		name += "::" + p.name().text
	}
	return name
}

func (p *parser) argument() *node {
	var label token
	if p.peek().isName() && p.tokens[1].text == ":" {
		label = p.next()
		p.next()
	}
	value := p.expression()
	value.label = label
	return value
}
