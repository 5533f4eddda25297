package survey

import (
	"maps"
	"slices"
	"strings"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// Length is a number of bytes as a polynomial over members, such as 8 * matrix::rows * matrix::columns.
// It holds the coefficient of each product. A nil Length is unknown.
type Length map[Product]int64

// Product is some members that are multiplied. The empty one is the number 1.
type Product string

const factorSeparator = "\n"

// memberKey identifies a member in a Product.
func memberKey(m *ir.Member) Product { return Product(string(m.Owner.ID) + "." + m.Name) }

// Factors returns the members in a product.
func (p Product) Factors() (factors []Product) {
	for factor := range strings.SplitSeq(string(p), factorSeparator) {
		if factor != "" {
			factors = append(factors, Product(factor))
		}
	}
	return factors
}

func (p Product) times(q Product) Product {
	var all []string
	for _, factor := range slices.Concat(p.Factors(), q.Factors()) {
		all = append(all, string(factor))
	}
	slices.Sort(all)
	return Product(strings.Join(all, factorSeparator))
}

// holds reports whether p is a multiple of another product.
func (p Product) holds(q Product) bool {
	left := p.Factors()
	for _, factor := range q.Factors() {
		i := slices.Index(left, factor)
		if i < 0 {
			return false
		}
		left = slices.Delete(left, i, i+1)
	}
	return true
}

// Constant returns the length of so many bytes.
func Constant(n int64) Length { return Length{"": n} }

// Exceeds reports whether l is more than another length, for all values of the members above 1.
func (l Length) Exceeds(other Length) bool {
	if len(l) == 1 && len(other) == 1 {
		for p, m := range l {
			for q, n := range other {
				if p != q {
					return q != "" && m >= n && p.holds(q)
				}
			}
		}
	}
	excess := l.plus(other, -1)
	return len(excess) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(excess)), func(n int64) bool { return n < 0 })
}

func (l Length) plus(other Length, sign int64) Length {
	if l == nil || other == nil {
		return nil
	}
	sum := maps.Clone(l)
	for p, n := range other {
		sum[p] += sign * n
	}
	maps.DeleteFunc(sum, func(_ Product, n int64) bool { return n == 0 })
	return sum
}

func (l Length) times(other Length) Length {
	const mostTerms = 16
	if l == nil || other == nil || len(l)*len(other) > mostTerms {
		return nil
	}
	product := Length{}
	for p, m := range l {
		for q, n := range other {
			product[p.times(q)] += m * n
		}
	}
	return product
}

func combine(op ir.Op, x, y Length) Length {
	switch op {
	case ir.Add:
		return x.plus(y, 1)
	case ir.Sub:
		return x.plus(y, -1)
	case ir.Mul:
		return x.times(y)
	default:
		return nil
	}
}

// sectionLength returns the size of a section of one range that starts at the first element.
func (f *frame) sectionLength(item *ir.Item) Length {
	if len(item.Dims) != 1 {
		return nil
	}
	dim := item.Dims[0]
	if stride, ok := dim.Stride.(*ir.Const); !ok || stride.Value != 1 || !ir.IsZero(dim.Lower) {
		return nil
	}
	return f.length(dim.Length).times(f.length(dim.Step))
}

func (f *frame) length(e ir.Expr) Length { return f.lengthWithin(e, maxSubstitutions) }

const maxSubstitutions = 12

func (f *frame) lengthWithin(e ir.Expr, fuel int) Length {
	switch e := e.(type) {
	case *ir.Const:
		return Constant(e.Value)
	case *ir.Binary:
		if x := f.lengthWithin(e.X, fuel); x != nil && !e.Float {
			return combine(e.Op, x, f.lengthWithin(e.Y, fuel))
		}
	case *ir.Load:
		if member, ok := e.Addr.(*ir.Member); ok && member.Owner != nil && e.Type.Kind == ir.Int && !f.Places.IsWrapper(member.Owner) {
			return Length{memberKey(member): 1}
		} else if local := localAt(e.Addr); local != nil && fuel > 0 {
			return f.variableLength(local, fuel-1)
		}
	}
	return nil
}

// variableLength substitutes a variable that has one value: by the member that takes it, by its
// initialiser, or by an allocator's argument.
func (f *frame) variableLength(local *ir.Local, fuel int) Length {
	v, param := &f.shape.variables[local.Index], slices.Index(f.Function.Params, local)
	switch member := f.shape.storedIn[local]; {
	case v.inMemory || len(v.assignments) > 1 || param >= 0 && len(v.assignments) > 0:
	case member != nil && !f.Places.IsWrapper(member.Owner):
		return Length{memberKey(member): 1}
	case param >= 0 && f.caller != nil && param < len(f.caller.call.Args) && f.caller.call.Callee.ID == f.Function.Callee.ID:
		return f.caller.lengthWithin(f.caller.call.Args[param].Value, fuel)
	case len(v.assignments) == 1:
		if store, ok := v.assignments[0].(*ir.Store); ok {
			return f.lengthWithin(store.Value, fuel)
		}
	}
	return nil
}

func (c *modelCall) modelLength(e model.Expr) Length {
	if i, ok := c.argumentIndex(e); ok {
		return c.length(c.call.Args[i].Value)
	}
	switch e := e.(type) {
	case model.Number:
		return Constant(e.Value)
	case model.Binary:
		return combine(e.Op, c.modelLength(e.X), c.modelLength(e.Y))
	}
	return nil
}
