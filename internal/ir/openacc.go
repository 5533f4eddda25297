package ir

import "strings"

// This file says how OpenACC is written in the constructs and clauses of directive.go. A Name is always
// as the user wrote it. Package openacc of the engine knows where the two models behave differently.
//
//	parallel, serial, kernels   Target, and then Gangs, Serial or Kernels
//	loop, atomic                Loop, Atomic
//	data                        TargetData
//	host_data                   TargetData, HostData
//	enter data, exit data       TargetEnterData, TargetExitData
//	update                      TargetUpdate
//	declare, in a function      TargetEnterData, Declare; and TargetExitData, Declare on each way out of the block
//	declare, of a global        no directive, but the Global's Linkage
//	wait                        WaitForQueues, with its argument as Wait clauses, and Device for "devnum:"
//	set, shutdown               SetDefaults, Shutdown
//
//	copy, copyin, copyout       Map with MapToFrom, MapTo, MapFrom; "zero:" sets Zero
//	copy(alwaysin: x)           two Maps: MapTo with Always, and MapFrom
//	create, device_resident     Map with MapAlloc
//	present, no_create          Map with MapAlloc, and Present or NoCreate
//	delete                      Map with MapRelease
//	self or host, device        From, To (of update)
//	self                        OnSelf (of a compute construct), with a Value if one is written
//	deviceptr, use_device       IsDevicePtr, UseDevicePtr
//	attach, detach              Attach, DetachPointer
//	async                       Async, with no Value for the default queue
//	wait                        a Wait for each queue, or one with no Value for all queues
//	default                     Default, with BehavePresent for default(present)
//	device_num, default_async   Device, DefaultAsync
//	device_type                 DeviceType (of set), whose Value is 1 for the host and else 0
//	num_gangs                   NumTeams
//	collapse, tile              Collapse, whose Value is the number of loops
//
// The specification defines acc_copyin and its like by the directives that they stand for, and a call is
// lowered to that directive, with Routine as its last construct. So acc_copyin_async(p, size, q) is
//
//	enter data copyin(p[0:size]) async(q)
//
// with a Step of one byte. The directive and its data clause have the routine's Name, and the item has
// the Text and the Span of the first argument, without its casts. Its Type is what that points to, which
// may be void. The item of acc_attach(&s.p) is s.p. Where the result of acc_copyin or acc_create is used,
// a call of acc_deviceptr follows.
//
// Compilers differ on a number that is listed as a[n], so unless the flag is GCC's it is a section from 0 of unknown length.
//
// The directive that ends a declare has the same Span and clauses as the one that starts it, and its End
// is where control leaves the block. A compute construct gets an IsDevicePtr clause for each global that
// it uses and that a declare outside functions lists under deviceptr.

// Model is a programming model that is made of directives.
type Model uint8

// The models.
const (
	OpenMP Model = iota
	OpenACC
)

func (m Model) String() string { return [...]string{"OpenMP", "OpenACC"}[m] }

// Sentinel returns the word that follows "#pragma".
func (m Model) Sentinel() string { return [...]string{"omp", "acc"}[m] }

// OpenACCFlag says what has turned OpenACC on, which tells something of the compiler.
type OpenACCFlag uint8

// The flags.
const (
	OpenACCOff     OpenACCFlag = iota
	OpenACCAssumed             // no flag says which model is on
	OpenACCOfGCC               // -fopenacc
	OpenACCOfNVHPC             // -acc, -ta
	OpenACCOfCray              // -hacc
)

// The queues that are no numbers of the program's, as omplint's own openacc.h defines them.
const (
	AsyncNoValue = -1 // acc_async_noval
	AsyncSync    = -2 // acc_async_sync
	AsyncDefault = -3 // acc_async_default
)

// OpenACCCompiler returns the flag of the compiler that builds the unit, by its toolchain if that is known.
func (b Build) OpenACCCompiler() OpenACCFlag {
	switch family, _, _ := strings.Cut(b.Toolchain, "-"); {
	case b.OpenACC == OpenACCOff:
	case family == "gcc":
		return OpenACCOfGCC
	case family == "nvhpc":
		return OpenACCOfNVHPC
	}
	return b.OpenACC
}
