package codec

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"omplint/internal/ir"
)

// filler gives every field of every type that a unit can reach a value of its own.
type filler struct {
	serial int64
	made   map[reflect.Type]reflect.Value
}

func (f *filler) fill(v reflect.Value) {
	switch f.serial++; v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(fmt.Sprint("text ", f.serial))
	case reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case reflect.Pointer:
		v.Set(f.pointer(v.Type()))
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		f.fill(v.Index(0))
		f.fill(v.Index(1))
	case reflect.Interface:
		choices := implementations[v.Type()]
		unused := slices.IndexFunc(choices, func(c implementation) bool { return !f.made[reflect.PointerTo(c.typ)].IsValid() })
		v.Set(f.pointer(reflect.PointerTo(choices[max(unused, 0)].typ)))
	default:
		v.Set(reflect.ValueOf(-f.serial * 1_000_003).Convert(v.Type()))
	}
}

// pointer makes one value of each type, and so many cycles.
func (f *filler) pointer(t reflect.Type) reflect.Value {
	if !f.made[t].IsValid() {
		f.made[t] = reflect.New(t.Elem())
		f.fill(f.made[t].Elem())
	}
	return f.made[t]
}

func fullUnit() *ir.Unit {
	f := &filler{made: map[reflect.Type]reflect.Value{}}
	unit := f.pointer(reflect.TypeFor[*ir.Unit]()).Interface().(*ir.Unit)
	body := unit.Functions[0].Body
	for _, choices := range implementations {
		for _, c := range choices {
			switch value := f.pointer(reflect.PointerTo(c.typ)).Interface().(type) {
			case ir.Expr:
				body.Blocks = append(body.Blocks, &ir.Block{Exit: &ir.Return{Value: value}})
			case ir.Instr:
				body.Blocks = append(body.Blocks, &ir.Block{Instrs: []ir.Instr{value}})
			case ir.Exit:
				body.Blocks = append(body.Blocks, &ir.Block{Exit: value})
			}
		}
	}
	return unit
}

func TestEveryFieldSurvives(t *testing.T) {
	want := fullUnit()
	got, err := Decode(Encode(want))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("the unit changed (%v)", err)
	}
	if f := got.Functions[0]; f.Params[0] != f.Locals[1] {
		t.Error("equal pointers now differ")
	}
	if f := got.Functions[0]; cap(f.Params) != len(f.Params) {
		t.Error("appending to a slice would overwrite its neighbour")
	}
}

func TestOtherDataSurvivesWithItsStringsRewritten(t *testing.T) {
	type record struct {
		Names []string
		Small uint16
	}
	got, err := Unmarshal[record](Marshal(&record{[]string{"a", "b", "a"}, 40_000}, strings.ToUpper), func(s string) string { return s + "!" })
	if want := (&record{[]string{"A!", "B!", "A!"}, 40_000}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestEveryImplementationIsListed(t *testing.T) {
	sources, _ := filepath.Glob("../*.go")
	found := 0
	for _, path := range sources {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		found += len(regexp.MustCompile(`(?m)^func \(\*\w+\) is\w+\(\) +\{\}`).FindAll(text, -1))
	}
	listed := 0
	for _, choices := range implementations {
		listed += len(choices)
	}
	if listed != found {
		t.Errorf("%d types are listed, but the IR has %d", listed, found)
	}
}

func TestTruncationIsAnError(t *testing.T) {
	data := Encode(fullUnit())
	for length := range len(data) {
		if _, err := Decode(data[:length]); err == nil {
			t.Fatalf("the first %d bytes were accepted", length)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(fullUnit()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if unit, err := Decode(data); (unit == nil) == (err == nil) {
			t.Fatalf("got %v and %v", unit, err)
		}
	})
}
