package lower_test

import (
	"slices"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

func defined(u *ir.Unit) map[string]*ir.Function {
	functions := map[string]*ir.Function{}
	for _, fn := range u.Functions {
		functions[fn.Callee.Name] = fn
	}
	return functions
}

func callees(fn *ir.Function) []ir.ID {
	var ids []ir.ID
	fn.Body.Instrs(func(instr ir.Instr) {
		if call, ok := instr.(*ir.Call); ok && call.Callee != nil {
			ids = append(ids, call.Callee.ID)
		}
	})
	return ids
}

const (
	user = `#include "shared.h"
#include <memory>
void owned() { std::make_unique<Tile<int>>(4, 0); }
int run() { Grid<int> g; g.tile.touch(); return used() + doubler()(1); }`
	provider = `#include "shared.h"
template <class T> Tile<T>::Tile() {}
template <class T> Tile<T>::Tile(long, T) {}
template <class T> Tile<T>::~Tile() {}
template struct Tile<int>;
int twice() { return doubler()(2); }`
)

func TestHeadersAreLoweredAsFarAsNeeded(t *testing.T) {
	eachClang(t, func(t *testing.T, f *frontend.Frontend) {
		functions := defined(parse(t, f, "user.cpp", user))
		for name, want := range map[string]bool{
			"run": true, "used": true, "offloads": true, "own": true, "Tile::touch": true, "Grid::~Grid": true,
			"unused": false, "Tile::untouched": false,
		} {
			if got := functions[name] != nil; got != want {
				t.Errorf("%s is lowered: %t, want %t", name, got, want)
			}
		}
		if defined(parse(t, f, "provider.cpp", provider))["Tile::untouched"] == nil {
			t.Error("a member of an explicit instantiation is not lowered")
		}
	})
}

func TestIDsLinkAcrossUnits(t *testing.T) {
	eachClang(t, func(t *testing.T, f *frontend.Frontend) {
		providing := parse(t, f, "provider.cpp", provider)
		uses, provides := defined(parse(t, f, "user.cpp", user)), defined(providing)
		for _, call := range []struct {
			caller, callee string
			params         int
		}{{"Grid::Grid", "Tile::Tile", 1}, {"owned", "Tile::Tile", 3}, {"Grid::~Grid", "Tile::~Tile", 1}} {
			got := callees(uses[call.caller])
			if !slices.ContainsFunc(providing.Functions, func(fn *ir.Function) bool {
				return fn.Callee.Name == call.callee && len(fn.Params) == call.params && slices.Contains(got, fn.Callee.ID)
			}) {
				t.Errorf("%s calls %q, want the other unit's %s", call.caller, got, call.callee)
			}
		}
		for _, name := range []string{"own", "doubler::(lambda)::operator()"} {
			if uses[name].Callee.ID == provides[name].Callee.ID || !uses[name].Internal {
				t.Errorf("two units share %s", name)
			}
		}
	})
}

// What is rare need not be lowered precisely, but it must give sound IR. In C++11 Clang also shows
// the copies that compilers elide.
func TestOddities(t *testing.T) {
	eachClang(t, func(t *testing.T, f *frontend.Frontend) {
		functions := defined(parse(t, f, "oddities.cpp", "", "-std=gnu++11"))
		for _, name := range []string{"variadic", "member_pointers", "numbers", "scopes", "forwards", "library", "Both::Both"} {
			if functions[name] == nil {
				t.Errorf("%s is not lowered", name)
			}
		}
	})
}

func TestHiddenMethodsArePrivate(t *testing.T) {
	const text = `
struct Grid { void open(); protected: void shared(); private: void own(); };
void Grid::open() {}
void Grid::shared() {}
void Grid::own() {}
`
	eachClang(t, func(t *testing.T, f *frontend.Frontend) {
		functions := defined(parse(t, f, "grid.cpp", text))
		for name, want := range map[string]bool{"Grid::open": false, "Grid::shared": true, "Grid::own": true} {
			if got := functions[name].Private; got != want {
				t.Errorf("%s: got %v", name, got)
			}
		}
	})
}
