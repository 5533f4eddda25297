package ir_test

import (
	"testing"

	"omplint/internal/ir"
)

var (
	intType   = &ir.Type{Kind: ir.Int}
	constInt  = &ir.Type{Kind: ir.Int, Const: true}
	floatType = &ir.Type{Kind: ir.Float}
)

func pointerTo(t *ir.Type) *ir.Type { return &ir.Type{Kind: ir.Pointer, Elem: t} }

func arrayOf(t *ir.Type) *ir.Type { return &ir.Type{Kind: ir.Array, Elem: t} }

func structOf(members ...*ir.Type) *ir.Type {
	record := &ir.Record{}
	for _, t := range members {
		record.Fields = append(record.Fields, ir.Field{Type: t})
	}
	return &ir.Type{Kind: ir.Struct, Record: record}
}

func TestOnlyPointersAndReferencesHaveAPointee(t *testing.T) {
	for name, c := range map[string]struct{ of, want *ir.Type }{
		"int *":   {pointerTo(intType), intType},
		"int &":   {&ir.Type{Kind: ir.Pointer, Reference: true, Elem: intType}, intType},
		"int[]":   {arrayOf(intType), nil},
		"int":     {intType, nil},
		"no type": {nil, nil},
	} {
		if c.of.Pointee() != c.want || c.of.IsPointer() != (c.want != nil) {
			t.Errorf("%s: pointer = %v, to %+v", name, c.of.IsPointer(), c.of.Pointee())
		}
	}
}

func TestReadOnlyLooksThroughArraysAndNotThroughPointers(t *testing.T) {
	for name, c := range map[string]struct {
		of   *ir.Type
		want bool
	}{
		"const int":     {constInt, true},
		"const int[][]": {arrayOf(arrayOf(constInt)), true},
		"int *const":    {&ir.Type{Kind: ir.Pointer, Const: true, Elem: intType}, true},
		"int[]":         {arrayOf(intType), false},
		"const int *":   {pointerTo(constInt), false},
		"const int *[]": {arrayOf(pointerTo(constInt)), false},
	} {
		if got := c.of.IsReadOnly(); got != c.want {
			t.Errorf("%s: read-only = %v", name, got)
		}
	}
}

func TestStorageMayHoldPointersUnlessItIsAllNumbers(t *testing.T) {
	list := structOf(intType, nil)
	list.Record.Fields[1].Type = pointerTo(list)
	for name, c := range map[string]struct {
		of   *ir.Type
		want bool
	}{
		"int":                   {intType, false},
		"float[][]":             {arrayOf(arrayOf(floatType)), false},
		"a struct of numbers":   {structOf(intType, arrayOf(floatType)), false},
		"int *[]":               {arrayOf(pointerTo(intType)), true},
		"a nested pointer":      {structOf(intType, structOf(pointerTo(intType))), true},
		"a linked list":         {list, true},
		"members not in sight":  {structOf(), true},
		"what a void * reaches": {&ir.Type{Kind: ir.Void}, true},
		"no type":               {nil, true},
	} {
		if got := c.of.MayHoldPointers(); got != c.want {
			t.Errorf("%s: may hold pointers = %v", name, got)
		}
	}
}
