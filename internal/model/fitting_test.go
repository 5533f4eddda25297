package model

import (
	"reflect"
	"testing"

	"omplint/internal/ir"
)

func TestAModelIsSharedOnlyByCalleesThatAnswerAlike(t *testing.T) {
	index := func(elementSize int64) *ir.Callee {
		element := &ir.Type{Kind: ir.Float, Size: elementSize}
		vector := &ir.Type{Kind: ir.Struct, Record: &ir.Record{Name: "std::vector", TemplateArgs: []*ir.Type{element}}}
		return &ir.Callee{
			Name: "std::vector::operator[]", Method: true, System: true,
			Params: []*ir.Type{{Kind: ir.Pointer, Elem: vector}, {Kind: ir.Int, Size: 8}}, Result: &ir.Type{Kind: ir.Pointer, Reference: true, Elem: element},
		}
	}
	s := loadStandard()
	doubles, floats, again := s.Lookup(index(8)), s.Lookup(index(4)), s.Lookup(index(8))
	if reflect.DeepEqual(doubles, floats) || !reflect.DeepEqual(floats, loadStandard().Lookup(index(4))) {
		t.Errorf("floats got %v", floats.Effects)
	}
	if again == doubles || &again.Effects[0] != &doubles.Effects[0] {
		t.Error("want a Function of its own, with the effects that were compiled before")
	}
}
