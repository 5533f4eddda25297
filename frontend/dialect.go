package frontend

import "omplint/internal/ir"

// Dialect says whether the command compiles its file as CUDA or HIP.
func (c Command) Dialect() ir.Dialect { return c.clean().Flags.Build.Dialect }
