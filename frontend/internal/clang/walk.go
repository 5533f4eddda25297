package clang

// What a visitor answers.
const (
	visitContinue = 1
	visitRecurse  = 2
)

// walk makes receive the target of the visitors while start runs.
func (lib *Library) walk(receive func(c, parent cxCursor) uintptr, start func()) {
	lib.walking.Lock()
	defer lib.walking.Unlock()
	lib.receive = receive
	start()
	lib.receive = nil
}

func (u *Unit) collect(start func()) []Cursor {
	var list []Cursor
	u.lib.walk(func(c, _ cxCursor) uintptr {
		list = append(list, u.cursor(c))
		return visitContinue
	}, start)
	return list
}

// Children returns the cursors directly below c. An implicit instantiation of a class has none.
func (c Cursor) Children() []Cursor {
	lib := c.unit.lib
	return c.unit.collect(func() { lib.visitChildren(c.raw, lib.childVisitor, 0) })
}

// Fields returns the data members that a record itself declares, unnamed ones included.
func (t Type) Fields() []Cursor {
	lib := t.unit.lib
	return t.unit.collect(func() { lib.visitFields(t.raw, lib.fieldVisitor, 0) })
}

// Bases returns the specifiers of a class's direct bases, if this libclang tells.
func (t Type) Bases() ([]Cursor, bool) {
	lib := t.unit.lib
	if lib.visitBases == nil {
		return nil, false
	}
	return t.unit.collect(func() { lib.visitBases(t.raw, lib.fieldVisitor, 0) }), true
}

// Node is a cursor with what lies below it. It remembers what libclang said of it.
type Node struct {
	Cursor
	Kids []*Node

	start, end int
	hasExtent  bool
	typ        Type
	referenced Cursor
}

// Tree returns all that lies below c, in one call of libclang. It leaves out attributes and the
// names of namespaces and templates, and does not enter the classes that a function declares.
func (c Cursor) Tree() *Node {
	root := &Node{Cursor: c}
	path := []*Node{root}
	var pool []Node
	lib := c.unit.lib
	lib.walk(func(raw, parent cxCursor) uintptr {
		kind := Kind(raw.kind)
		if kind == NamespaceRef || kind == TemplateRef || kind.IsAttr() {
			return visitContinue
		}
		depth := len(path)
		for depth > 0 && path[depth-1].Key() != parent.key() {
			depth--
		}
		if depth == 0 {
			return visitContinue // a piece of a capture's initialiser, which is not shown itself
		}
		path = path[:depth]
		if kind.IsExpr() && raw.key() == parent.key() {
			return visitRecurse // a constant expression is shown as its own child
		}
		if len(pool) == 0 {
			pool = make([]Node, 32)
		}
		n := &pool[0]
		pool = pool[1:]
		n.Cursor = c.unit.cursor(raw)
		above := path[len(path)-1]
		above.Kids = append(above.Kids, n)
		if kind.IsRecord() {
			return visitContinue
		}
		path = append(path, n)
		return visitRecurse
	}, func() { lib.visitChildren(c.raw, lib.childVisitor, 0) })
	return root
}

// Extent is Cursor.Extent.
func (n *Node) Extent() (start, end int) {
	if !n.hasExtent {
		n.start, n.end = n.Cursor.Extent()
		n.hasExtent = true
	}
	return n.start, n.end
}

// Type is Cursor.Type.
func (n *Node) Type() Type {
	if n.typ.unit == nil {
		n.typ = n.Cursor.Type()
	}
	return n.typ
}

// Referenced is Cursor.Referenced.
func (n *Node) Referenced() Cursor {
	if n.referenced.unit == nil {
		n.referenced = n.Cursor.Referenced()
	}
	return n.referenced
}

// Walk calls visit for n and then for each node below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
}

// Find returns the first node at or below n that match accepts, or nil.
func (n *Node) Find(match func(*Node) bool) *Node {
	if match(n) {
		return n
	}
	for _, kid := range n.Kids {
		if found := kid.Find(match); found != nil {
			return found
		}
	}
	return nil
}
