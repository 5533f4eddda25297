package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// initializerOf returns the initialiser among a variable's children, or nil.
func initializerOf(decl *clang.Node) *clang.Node {
	if len(decl.Kids) == 0 {
		return nil
	}
	last := decl.Kids[len(decl.Kids)-1]
	if init := decl.Initializer(); last.Kind().IsExpr() && init.IsValid() && init.Key() == last.Key() {
		return last
	}
	return nil
}

func (b *builder) declareLocal(decl *clang.Node, t *ctype) *variable {
	name := ""
	if decl.Kind() == clang.VarDecl || len(decl.Kids) == 0 {
		name = decl.Name()
	}
	v := b.newLocal(name, t, b.orHere(b.nameSpan(decl.Cursor)))
	b.variables[decl.Key()] = v
	return v
}

func (b *builder) declaration(decl *clang.Node) {
	switch kind := decl.Kind(); {
	case kind == clang.VarDecl && decl.HasStaticStorage():
		b.staticLocal(decl)
	case kind == clang.VarDecl:
		b.automaticVariable(decl)
	case kind == clang.UnexposedDecl && initializerOf(decl) != nil:
		b.structuredBinding(decl, b.automaticVariable(decl))
	case kind == clang.TypedefDecl || kind == clang.TypeAliasDecl:
		b.typedef(decl)
	case kind.IsRecord() && len(b.src.Mappers) > 0:
		for _, member := range decl.Children() {
			b.mapper(member)
		}
	}
}

func (b *builder) typedef(decl *clang.Node) {
	attribute, ok := b.src.Attributes[decl.Offset()]
	if !ok {
		if hasVariableLength(b.ctype(decl.Type())) {
			b.bindLengths(decl.Aliased(), operands(decl))
		}
		return
	}
	if v := b.variables[declNamedBy(decl).Key()]; v != nil {
		v.Allocator = attribute.Allocator
	} else {
		b.globalAttribute(decl.Cursor)
	}
}

func (b *builder) automaticVariable(decl *clang.Node) *variable {
	t, init := b.ctype(decl.Type()), initializerOf(decl)
	if hasVariableLength(t) {
		lengths := operands(decl)
		if init != nil {
			lengths = lengths[:len(lengths)-1]
		}
		b.bindLengths(decl.Type(), lengths)
	}
	if decl.Key() == b.elided {
		v := b.begin(b.declareLocal(decl, t.referenceTo()))
		b.set(v, b.resultAddress())
		if init != nil {
			b.initializeVariable(v.value(), t, init, v.Span)
		}
		b.cleanUpLater(decl.Cursor, v.value(), t)
		return v
	}
	v := b.begin(b.declareLocal(decl, t))
	if init != nil {
		b.initializeVariable(v.address(), t, init, v.Span)
	}
	b.destroyLater(v.address(), t)
	b.cleanUpLater(decl.Cursor, v.address(), t)
	return v
}

func (b *builder) initializeVariable(addr ir.Expr, t *ctype, init *clang.Node, span ir.Span) {
	b.extendsListArray = isInitializerList(t.referent())
	b.fullExpression(func() { b.initialize(addr, t, init, span) })
	b.extendsListArray = false
}

// structuredBinding binds the names of a structured binding to the parts of whole.
func (b *builder) structuredBinding(decl *clang.Node, whole *variable) {
	var names []*clang.Node
	for _, kid := range decl.Kids {
		if kid.Kind() == clang.UnexposedDecl {
			names = append(names, kid)
		}
	}
	t, addr := whole.typ.referent(), whole.place(whole.Span)
	var fields []*field
	if t.class != nil && (!t.class.system || isPairOrTuple(t.class) || t.class.typ.clang.IsPOD()) {
		if fields = b.tupleFields(t.class); t.class.Name == "std::array" && len(fields) == 1 {
			t = fields[0].typ
		}
	}
	for i, name := range names {
		v := b.begin(b.declareLocal(name, b.ctype(name.Type()).referent().referenceTo()))
		switch {
		case t.isArray():
			b.set(v, b.element(addr, t, constant(int64(i))))
		case len(fields) == len(names):
			b.set(v, b.fieldPlace(addr, t.class, fields[i], v.Span))
		default:
			b.callUnknown([]ir.Arg{b.byAddress(addr, t, v.Span)}, v.address(), v.Span)
		}
	}
}
