package frontend_test

import (
	"strings"
	"testing"

	"omplint/internal/ir"
)

func TestWhatSwitchesADirectiveOff(t *testing.T) {
	// "@" stands for a directive, and ";" for the end of a line.
	const maker = "#define OFF(x) _Pragma(x)"
	const use = `;OFF("omp target update to(a)")`
	for text, want := range map[string]ir.Condition{
		"#ifdef GPU;@;#endif":                                                                    {Line: "#ifdef GPU", Undefined: "GPU"},
		"#  if  defined (GPU) // why;@;#endif":                                                   {Line: "#if defined (GPU)", Undefined: "GPU"},
		"#if GPU || FPGA;@;#endif":                                                               {Line: "#if GPU || FPGA", Undefined: "GPU"},
		"#ifndef GPU;#else;@;#endif":                                                             {Line: "#ifndef GPU", Undefined: "GPU"},
		"#if CPU;#elif defined GPU;@;#endif":                                                     {Line: "#elif defined GPU", Undefined: "GPU"},
		"#ifdef GPU;#ifdef MPI;@;#endif;#endif":                                                  {Line: "#ifdef GPU", Undefined: "GPU"},
		"#define GPU;#ifdef GPU;#ifdef MPI;@;#endif;#endif":                                      {Line: "#ifdef MPI", Undefined: "MPI"},
		"#ifdef MPI;#endif;#if 1;#if 0;#endif;#if GPU;@;#endif;#endif":                           {Line: "#if GPU", Undefined: "GPU"},
		"#ifndef A_H;#define A_H;#ifdef GPU;@;#endif;#endif":                                     {Line: "#ifdef GPU", Undefined: "GPU"},
		"#if _OPENMP >= 201511L && !defined(CPU) && (GPU);@;#endif":                              {Line: "#if _OPENMP >= 201511L && !defined(CPU) && (GPU)", Undefined: "GPU"},
		"#ifdef GPU;" + maker + ";#else;#define OFF(x);#endif" + use:                             {Line: "#ifdef GPU", Undefined: "GPU"},
		maker + ";#ifdef MPI" + use + ";#endif":                                                  {Line: "#ifdef MPI", Undefined: "MPI"},
		"#if GPU;#define DO(x) _Pragma(x);#else;#define DO(x);#endif;#define OFF(x) DO(x)" + use: {Line: "#if GPU", Undefined: "GPU"},

		// No one -D would do, or none is the user's to give.
		"#if GPU;#ifndef GPU;@;#endif;#endif":                {Line: "#if GPU"},
		"#if 0;@;#endif":                                     {Line: "#if 0"},
		"#if defined(GPU) && CHUNKS;@;#endif":                {Line: "#if defined(GPU) && CHUNKS"},
		"#if GPU > 1;@;#endif":                               {Line: "#if GPU > 1"},
		"#define GPU 0;#if GPU;@;#endif":                     {Line: "#if GPU"},
		"#undef GPU;#ifdef GPU;@;#endif":                     {Line: "#ifdef GPU"},
		"#define CPU;#ifndef CPU;@;#endif":                   {Line: "#ifndef CPU"},
		"#define CPU;#ifdef CPU;#elif GPU;@;#endif":          {Line: "#ifdef CPU"},
		"#ifdef __NVCOMPILER;@;#endif":                       {Line: "#ifdef __NVCOMPILER"},
		"#if __has_include(<absent.h>) && GPU;@;#endif":      {Line: "#if __has_include(<absent.h>) && GPU"},
		"#if 1 + 1 == 2;{};#else;#ifdef GPU;@;#endif;#endif": {Line: "#if 1 + 1 == 2"},

		// The macro comes too late, which the list of the unit's macros does not show.
		"#ifdef GPU;@;#endif;#define GPU": {},
	} {
		body := strings.NewReplacer("@", "#pragma omp target update to(a)", ";", "\n").Replace(text)
		pragmas := parse(t, "a.c", "void f(int a) {\n"+body+"\n}\n").Pragmas
		if len(pragmas) != 1 || pragmas[0].Name != "target update" || pragmas[0].Condition != want {
			t.Errorf("%s\ngot  %+v\nwant %+v", text, pragmas, want)
		}
	}
}
