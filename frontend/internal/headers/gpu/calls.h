/* The functions that are the same in CUDA and HIP but for the prefix. */
__host__ __device__ const char *_G(GetErrorString)(_Status), *_G(GetErrorName)(_Status);
_Call(GetLastError)(void); _Call(PeekAtLastError)(void);
_Call(DriverGetVersion)(int *); _Call(RuntimeGetVersion)(int *); _Call(ProfilerStart)(void); _Call(ProfilerStop)(void);

_Call(GetDeviceCount)(int *); _Call(GetDevice)(int *); _Call(SetDevice)(int); _Call(SetDeviceFlags)(unsigned); _Call(GetDeviceFlags)(unsigned *);
_Call(DeviceSynchronize)(void); _Call(DeviceReset)(void);
_Call(GetDeviceProperties)(_Properties *, int); _Call(ChooseDevice)(int *, const _Properties *);
_Call(DeviceGetAttribute)(int *, _Attribute, int); _Call(DeviceGetPCIBusId)(char *, int, int);
_Call(DeviceSetLimit)(_Limit, _Size); _Call(DeviceGetLimit)(_Size *, _Limit);
_Call(DeviceSetCacheConfig)(_Cache); _Call(DeviceSetSharedMemConfig)(_G(SharedMemConfig));
_Call(DeviceCanAccessPeer)(int *, int, int); _Call(DeviceEnablePeerAccess)(int, unsigned); _Call(DeviceDisablePeerAccess)(int);
_Call(DeviceGetStreamPriorityRange)(int *, int *);

_Call(Malloc)(void **, _Size); _Call(MallocManaged)(void **, _Size, unsigned _Or(1)); _Call(Free)(void *);
_Call(MallocPitch)(void **, _Size *, _Size, _Size); _Call(Malloc3D)(_G(PitchedPtr) *, _G(Extent));
_Call(MallocHost)(void **, _Size); _Call(HostAlloc)(void **, _Size, unsigned); _Call(FreeHost)(void *);
_Call(HostRegister)(void *, _Size, unsigned); _Call(HostUnregister)(void *); _Call(HostGetDevicePointer)(void **, void *, unsigned);
_Call(MallocAsync)(void **, _Size, _Stream); _Call(MallocFromPoolAsync)(void **, _Size, _G(MemPool_t), _Stream); _Call(FreeAsync)(void *, _Stream);
_Call(MemPoolCreate)(_G(MemPool_t) *, const _G(MemPoolProps) *); _Call(MemPoolDestroy)(_G(MemPool_t)); _Call(MemPoolTrimTo)(_G(MemPool_t), _Size);
_Call(DeviceGetDefaultMemPool)(_G(MemPool_t) *, int);
_Call(MemPoolSetAttribute)(_G(MemPool_t), _G(MemPoolAttr), void *); _Call(MemPoolGetAttribute)(_G(MemPool_t), _G(MemPoolAttr), void *);
_Call(MallocArray)(_Array *, const _G(ChannelFormatDesc) *, _Size, _Size _Or(0), unsigned _Or(0));
_Call(Malloc3DArray)(_Array *, const _G(ChannelFormatDesc) *, _G(Extent), unsigned _Or(0));
_Call(FreeArray)(_Array); _Call(FreeMipmappedArray)(_G(MipmappedArray_t));
_Call(MemGetInfo)(_Size *, _Size *); _Call(PointerGetAttributes)(_PointerAttributes *, const void *);
_Call(MemAdvise)(const void *, _Size, _G(MemoryAdvise), int); _Call(MemPrefetchAsync)(const void *, _Size, int, _Stream _Or(0));
_Call(StreamAttachMemAsync)(_Stream, void *, _Size _Or(0), unsigned _Or(4));
_Call(GetSymbolAddress)(void **, const void *); _Call(GetSymbolSize)(_Size *, const void *);
_Call(IpcGetMemHandle)(_G(IpcMemHandle_t) *, void *); _Call(IpcOpenMemHandle)(void **, _G(IpcMemHandle_t), unsigned); _Call(IpcCloseMemHandle)(void *);
_Call(IpcGetEventHandle)(_G(IpcEventHandle_t) *, _Event); _Call(IpcOpenEventHandle)(_Event *, _G(IpcEventHandle_t));

#define _AlsoAsync(name, ...) _Call(name)(__VA_ARGS__); _Call(name##Async)(__VA_ARGS__, _Stream _Or(0));
_AlsoAsync(Memcpy, void *, const void *, _Size, _Kind)
_AlsoAsync(MemcpyPeer, void *, int, const void *, int, _Size)
_AlsoAsync(Memcpy2D, void *, _Size, const void *, _Size, _Size, _Size, _Kind)
_AlsoAsync(Memcpy2DToArray, _Array, _Size, _Size, const void *, _Size, _Size, _Size, _Kind)
_AlsoAsync(Memcpy2DFromArray, void *, _Size, _G(Array_const_t), _Size, _Size, _Size, _Size, _Kind)
_AlsoAsync(Memcpy3D, const _G(Memcpy3DParms) *)
_AlsoAsync(Memset, void *, int, _Size)
_AlsoAsync(Memset2D, void *, _Size, int, _Size, _Size)
_AlsoAsync(Memset3D, _G(PitchedPtr), int, _G(Extent))
#undef _AlsoAsync
_Call(MemcpyToArray)(_Array, _Size, _Size, const void *, _Size, _Kind);
_Call(MemcpyFromArray)(void *, _G(Array_const_t), _Size, _Size, _Size, _Kind);
_Call(Memcpy2DArrayToArray)(_Array, _Size, _Size, _G(Array_const_t), _Size, _Size, _Size, _Size, _Kind _Or(_G(MemcpyDeviceToDevice)));
#define _Up _Size _Or(0), _Kind _Or(_G(MemcpyHostToDevice))
#define _Down _Size _Or(0), _Kind _Or(_G(MemcpyDeviceToHost))
_Call(MemcpyToSymbol)(const void *, const void *, _Size, _Up); _Call(MemcpyToSymbolAsync)(const void *, const void *, _Size, _Up, _Stream _Or(0));
_Call(MemcpyFromSymbol)(void *, const void *, _Size, _Down); _Call(MemcpyFromSymbolAsync)(void *, const void *, _Size, _Down, _Stream _Or(0));

_Call(StreamCreate)(_Stream *); _Call(StreamCreateWithFlags)(_Stream *, unsigned); _Call(StreamCreateWithPriority)(_Stream *, unsigned, int);
_Call(StreamDestroy)(_Stream); _Call(StreamSynchronize)(_Stream); _Call(StreamQuery)(_Stream);
_Call(StreamGetFlags)(_Stream, unsigned *); _Call(StreamGetPriority)(_Stream, int *);
_Call(StreamWaitEvent)(_Stream, _Event, unsigned _Or(0));
_Call(StreamAddCallback)(_Stream, _G(StreamCallback_t), void *, unsigned); _Call(LaunchHostFunc)(_Stream, _G(HostFn_t), void *);
_Call(EventCreate)(_Event *); _Call(EventCreateWithFlags)(_Event *, unsigned); _Call(EventDestroy)(_Event);
_Call(EventRecord)(_Event, _Stream _Or(0)); _Call(EventRecordWithFlags)(_Event, _Stream _Or(0), unsigned _Or(0));
_Call(EventSynchronize)(_Event); _Call(EventQuery)(_Event); _Call(EventElapsedTime)(float *, _Event, _Event);
struct _G(ExternalSemaphoreSignalParams); struct _G(ExternalSemaphoreWaitParams);
_Call(SignalExternalSemaphoresAsync)(const _G(ExternalSemaphore_t) *, const struct _G(ExternalSemaphoreSignalParams) *, unsigned, _Stream _Or(0));
_Call(WaitExternalSemaphoresAsync)(const _G(ExternalSemaphore_t) *, const struct _G(ExternalSemaphoreWaitParams) *, unsigned, _Stream _Or(0));
_Call(GraphicsMapResources)(int, _G(GraphicsResource_t) *, _Stream _Or(0)); _Call(GraphicsUnmapResources)(int, _G(GraphicsResource_t) *, _Stream _Or(0));

_Call(LaunchKernel)(const void *, dim3, dim3, void **, _Size _Or(0), _Stream _Or(0));
_Call(FuncGetAttributes)(_G(FuncAttributes) *, const void *); _Call(FuncSetAttribute)(const void *, _G(FuncAttribute), int);
_Call(FuncSetCacheConfig)(const void *, _Cache);
_Call(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, const void *, int, _Size);

_Call(StreamBeginCapture)(_Stream, _G(StreamCaptureMode)); _Call(StreamEndCapture)(_Stream, _Graph *);
_Call(StreamIsCapturing)(_Stream, _G(StreamCaptureStatus) *);
_Call(StreamBeginCaptureToGraph)(_Stream, _Graph, const _Node *, const _G(GraphEdgeData) *, _Size, _G(StreamCaptureMode));
_Call(GraphCreate)(_Graph *, unsigned); _Call(GraphClone)(_Graph *, _Graph); _Call(GraphDestroy)(_Graph); _Call(GraphDestroyNode)(_Node);
_Call(GraphGetNodes)(_Graph, _Node *, _Size *); _Call(GraphAddDependencies)(_Graph, const _Node *, const _Node *, _Size);
_Call(GraphInstantiateWithFlags)(_Exec *, _Graph, unsigned long long _Or(0));
_Call(GraphInstantiateWithParams)(_Exec *, _Graph, _G(GraphInstantiateParams) *);
_Call(GraphLaunch)(_Exec, _Stream); _Call(GraphUpload)(_Exec, _Stream); _Call(GraphExecDestroy)(_Exec); _Call(GraphNodeSetEnabled)(_Exec, _Node, unsigned);
#define _NodeOf(type, form, ...) _Call(GraphAdd##type##Node##form)(_NewNode, __VA_ARGS__); \
  _Call(Graph##type##NodeSetParams##form)(_Node, __VA_ARGS__); _Call(GraphExec##type##NodeSetParams##form)(_Exec, _Node, __VA_ARGS__);
_NodeOf(Kernel, , const _G(KernelNodeParams) *) _NodeOf(Host, , const _G(HostNodeParams) *) _NodeOf(Memset, , const _G(MemsetParams) *)
_NodeOf(Memcpy, , const _G(Memcpy3DParms) *) _NodeOf(Memcpy, 1D, void *, const void *, _Size, _Kind)
_NodeOf(Memcpy, ToSymbol, const void *, const void *, _Size, _Size, _Kind) _NodeOf(Memcpy, FromSymbol, void *, const void *, _Size, _Size, _Kind)
#undef _NodeOf
_Call(GraphAddEmptyNode)(_NewNode); _Call(GraphAddEventRecordNode)(_NewNode, _Event); _Call(GraphAddEventWaitNode)(_NewNode, _Event);
_Call(GraphAddChildGraphNode)(_NewNode, _Graph); _Call(GraphExecChildGraphNodeSetParams)(_Exec, _Node, _Graph);
_Call(GraphAddMemAllocNode)(_NewNode, _G(MemAllocNodeParams) *); _Call(GraphAddMemFreeNode)(_NewNode, void *);

_G(ChannelFormatDesc) _G(CreateChannelDesc)(int, int, int, int, _G(ChannelFormatKind));
_Call(CreateTextureObject)(_G(TextureObject_t) *, const _G(ResourceDesc) *, const _G(TextureDesc) *, const struct _G(ResourceViewDesc) *);
_Call(CreateSurfaceObject)(_G(SurfaceObject_t) *, const _G(ResourceDesc) *);
_Call(DestroyTextureObject)(_G(TextureObject_t)); _Call(DestroySurfaceObject)(_G(SurfaceObject_t));

#ifdef __cplusplus
extern "C++" {
#define _Typed(name) template <class _T> _Call(name)
_Typed(Malloc)(_T **, _Size); _Typed(MallocManaged)(_T **, _Size, unsigned = 1); _Typed(MallocPitch)(_T **, _Size *, _Size, _Size);
_Typed(MallocHost)(_T **, _Size, unsigned = 0); _Typed(HostAlloc)(_T **, _Size, unsigned); _Typed(HostGetDevicePointer)(_T **, void *, unsigned);
_Typed(MallocAsync)(_T **, _Size, _Stream); _Typed(MallocAsync)(_T **, _Size, _G(MemPool_t), _Stream);
_Typed(MallocFromPoolAsync)(_T **, _Size, _G(MemPool_t), _Stream);
_Typed(MemcpyToSymbol)(const _T &, const void *, _Size, _Up); _Typed(MemcpyToSymbolAsync)(const _T &, const void *, _Size, _Up, _Stream = 0);
_Typed(MemcpyFromSymbol)(void *, const _T &, _Size, _Down); _Typed(MemcpyFromSymbolAsync)(void *, const _T &, _Size, _Down, _Stream = 0);
_Typed(GetSymbolAddress)(void **, const _T &); _Typed(GetSymbolSize)(_Size *, const _T &);
_Typed(LaunchKernel)(_T *, dim3, dim3, void **, _Size = 0, _Stream = 0); _Typed(LaunchCooperativeKernel)(_T *, dim3, dim3, void **, _Size = 0, _Stream = 0);
_Typed(FuncGetAttributes)(_G(FuncAttributes) *, _T *); _Typed(FuncSetAttribute)(_T *, _G(FuncAttribute), int); _Typed(FuncSetCacheConfig)(_T *, _Cache);
_Typed(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, _T, int, _Size);
_Typed(OccupancyMaxPotentialBlockSize)(int *, int *, _T, _Size = 0, int = 0);
#undef _Typed
template <class _T> _G(ChannelFormatDesc) _G(CreateChannelDesc)();
}
#endif
#undef _Up
#undef _Down
#undef _G2
#undef _TextureMembers
#undef _DeviceMembers
#undef _Properties
#undef _PointerAttributes
#undef _Attribute
#undef _Limit
#undef _Cache
