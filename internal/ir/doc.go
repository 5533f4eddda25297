// Package ir is the language that the frontend writes and the analyzers read: plain data,
// free of libclang, one Unit per source file.
//
// A function is a control-flow graph of instructions whose operands are trees of pure
// expressions. All storage is addressed in bytes, a C++ reference is a pointer, and the start
// and end of every variable's storage is an instruction. So
//
//	{ int t = a[i]; use(&t); }
//
// becomes
//
//	begin t
//	store &t, load(index(load(&a), load(&i), 4))
//	call use(&t)
//	end t
//
// with the "end" repeated, after any destructor call, on every jump that leaves the block.
//
// Not modelled: floating-point values, integer overflow, the bits of a bit-field, inline
// assembly, longjmp, coroutines, the sharing of a virtual base, and which handler an exception's
// type selects.
package ir
