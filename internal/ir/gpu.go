package ir

// This file has what CUDA and HIP add to C++.

// Dialect is the language of a unit that has kernels of its own.
type Dialect uint8

// The dialects.
const (
	Plain Dialect = iota // C or C++
	CUDA
	HIP
)

func (d Dialect) String() string { return [...]string{"", "CUDA", "HIP"}[d] }

// A launch, kernel<<<grid, block, bytes, stream>>>(a, b), is a call of a made-up System function:
//
//	call __cuda_launch(&kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z, bytes, stream, a, b)
//
// Its Callee has the parameters up to the stream, and the kernel's arguments follow as in an ordinary
// call of the kernel. The call's span starts at the kernel's name.
const (
	CUDALaunch = "__cuda_launch"
	HIPLaunch  = "__hip_launch"
)

// ExecutionSpace says where a function can run.
type ExecutionSpace uint8

// The execution spaces.
const (
	HostFunction       ExecutionSpace = iota // and every function of a Plain unit
	DeviceFunction                           // __device__
	HostDeviceFunction                       // __host__ __device__
	KernelFunction                           // __global__
)

// MemorySpace says where a variable of static storage lies.
type MemorySpace uint8

// The memory spaces.
const (
	HostMemory     MemorySpace = iota
	DeviceMemory               // __device__
	ConstantMemory             // __constant__
	SharedMemory               // __shared__
	ManagedMemory              // __managed__
)

func (m MemorySpace) String() string {
	return [...]string{"", "__device__", "__constant__", "__shared__", "__managed__"}[m]
}

// GridValue is a member of threadIdx, blockIdx, blockDim or gridDim.
type GridValue struct {
	Variable  GridVariable
	Dimension int // 0 for x
}

func (*GridValue) isExpr() {}

func (g *GridValue) String() string {
	return [...]string{"threadIdx", "blockIdx", "blockDim", "gridDim"}[g.Variable] + "." + "xyz"[g.Dimension:][:1]
}

// GridVariable is one of the variables that tell a thread where it stands.
type GridVariable uint8

// The variables.
const (
	ThreadIdx GridVariable = iota
	BlockIdx
	BlockDim
	GridDim
)

// KernelAt returns the kernel whose address an expression is, or nil.
func KernelAt(e Expr) *Callee {
	if addr, ok := e.(*FuncAddr); ok && addr.Callee.Space == KernelFunction {
		return addr.Callee
	}
	return nil
}
