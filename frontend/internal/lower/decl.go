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
		b.automatic(decl)
	case kind == clang.UnexposedDecl && initializerOf(decl) != nil:
		b.decompose(decl, b.automatic(decl))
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
	if v := b.variables[named(decl).Key()]; v != nil {
		v.Allocator = attribute.Allocator
	} else {
		b.globalAttribute(decl.Cursor)
	}
}

func (b *builder) automatic(decl *clang.Node) *variable {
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
		return v
	}
	v := b.begin(b.declareLocal(decl, t))
	if init != nil {
		b.initializeVariable(v.address(), t, init, v.Span)
	}
	b.destroyLater(v.address(), t)
	return v
}

func (b *builder) initializeVariable(addr ir.Expr, t *ctype, init *clang.Node, span ir.Span) {
	b.keepsList = isInitializerList(t.referent())
	b.fullExpression(func() { b.initialize(addr, t, init, span) })
	b.keepsList = false
}

// decompose binds the names of a structured binding to the parts of whole.
func (b *builder) decompose(decl *clang.Node, whole *variable) {
	var names []*clang.Node
	for _, kid := range decl.Kids {
		if kid.Kind() == clang.UnexposedDecl {
			names = append(names, kid)
		}
	}
	t, addr := whole.typ.referent(), whole.place(whole.Span)
	var fields []*field
	if t.class != nil && (!t.class.system || t.class.Name == "std::pair" || t.class.typ.clang.IsPOD()) {
		if fields = b.fieldsOf(t.class); t.class.Name == "std::array" && len(fields) == 1 {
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

func hasVariableLength(t *ctype) bool {
	for ; t != nil; t = t.elem {
		if t.clang.Kind() == clang.VariableArray {
			return true
		}
	}
	return false
}

// bindLengths evaluates the lengths of the variable-length arrays in a declarator. libclang lists
// the expressions from the innermost array outwards.
func (b *builder) bindLengths(written clang.Type, lengths []*clang.Node) {
	for len(lengths) > 0 {
		switch written.Kind() {
		case clang.Pointer, clang.LValueReference:
			written = written.Pointee()
			continue
		case clang.VariableArray:
			n := lengths[len(lengths)-1]
			length := b.begin(b.newLocal("", b.sizeType, b.span(n)))
			b.fullExpression(func() { b.set(length, b.value(n)) })
			b.lengths[written.Canonical().UnqualifiedKey()] = length.value()
			fallthrough
		case clang.ConstantArray:
			lengths = lengths[:len(lengths)-1]
		case clang.IncompleteArray:
		default:
			return
		}
		written = written.Element()
	}
}

// lengthOf returns the number of an array's elements.
func (b *builder) lengthOf(t *ctype) ir.Expr {
	if length := b.lengths[t.clang.UnqualifiedKey()]; length != nil {
		return length
	}
	if t.Size >= 0 {
		return constant(t.length())
	}
	if n := t.clang.Length(); n >= 0 {
		return constant(n)
	}
	return b.unknown(b.sizeType)
}

func (b *builder) sizeOf(t *ctype) ir.Expr {
	switch {
	case t.Size >= 0:
		return constant(t.Size)
	case t.isArray():
		return arithmetic(ir.Mul, b.lengthOf(t), b.sizeOf(t.elem), b.sizeType)
	case t.Kind == ir.Void || t.Kind == ir.Func:
		return constant(1)
	}
	return b.unknown(b.sizeType)
}

// variableSize returns the size of a variable-length array, and nil for any other type.
func (b *builder) variableSize(t *ctype) ir.Expr {
	if t.isArray() && t.Size < 0 {
		return b.sizeOf(t)
	}
	return nil
}
