/* The types and constants that are the same in CUDA and HIP but for the prefix. */
_Enum(MemcpyKind, _G(MemcpyHostToHost), _G(MemcpyHostToDevice), _G(MemcpyDeviceToHost), _G(MemcpyDeviceToDevice), _G(MemcpyDefault))
_Enum(MemoryType, _G(MemoryTypeUnregistered), _G(MemoryTypeHost), _G(MemoryTypeDevice), _G(MemoryTypeManaged))
_Enum(MemoryAdvise, _G(MemAdviseSetReadMostly) = 1, _G(MemAdviseUnsetReadMostly), _G(MemAdviseSetPreferredLocation),
      _G(MemAdviseUnsetPreferredLocation), _G(MemAdviseSetAccessedBy), _G(MemAdviseUnsetAccessedBy))
_Enum(ComputeMode, _G(ComputeModeDefault), _G(ComputeModeExclusive), _G(ComputeModeProhibited), _G(ComputeModeExclusiveProcess))
_Enum(FuncAttribute, _G(FuncAttributeMaxDynamicSharedMemorySize) = 8, _G(FuncAttributePreferredSharedMemoryCarveout))
_Enum(SharedMemConfig, _G(SharedMemBankSizeDefault), _G(SharedMemBankSizeFourByte), _G(SharedMemBankSizeEightByte))
_Enum(StreamCaptureMode, _G(StreamCaptureModeGlobal), _G(StreamCaptureModeThreadLocal), _G(StreamCaptureModeRelaxed))
_Enum(StreamCaptureStatus, _G(StreamCaptureStatusNone), _G(StreamCaptureStatusActive), _G(StreamCaptureStatusInvalidated))
_Enum(GraphExecUpdateResult, _G(GraphExecUpdateSuccess), _G(GraphExecUpdateError), _G(GraphExecUpdateErrorTopologyChanged))
_Enum(MemPoolAttr, _G(MemPoolReuseFollowEventDependencies) = 1, _G(MemPoolReuseAllowOpportunistic), _G(MemPoolReuseAllowInternalDependencies),
      _G(MemPoolAttrReleaseThreshold), _G(MemPoolAttrReservedMemCurrent), _G(MemPoolAttrReservedMemHigh), _G(MemPoolAttrUsedMemCurrent),
      _G(MemPoolAttrUsedMemHigh))
_Enum(MemLocationType, _G(MemLocationTypeInvalid), _G(MemLocationTypeDevice), _G(MemLocationTypeHost))
_Enum(MemAccessFlags, _G(MemAccessFlagsProtNone), _G(MemAccessFlagsProtRead), _G(MemAccessFlagsProtReadWrite) = 3)
_Enum(MemAllocationType, _G(MemAllocationTypeInvalid), _G(MemAllocationTypePinned))
_Enum(MemAllocationHandleType, _G(MemHandleTypeNone), _G(MemHandleTypePosixFileDescriptor))
_Enum(ChannelFormatKind, _G(ChannelFormatKindSigned), _G(ChannelFormatKindUnsigned), _G(ChannelFormatKindFloat), _G(ChannelFormatKindNone))
_Enum(ResourceType, _G(ResourceTypeArray), _G(ResourceTypeMipmappedArray), _G(ResourceTypeLinear), _G(ResourceTypePitch2D))
_Enum(TextureAddressMode, _G(AddressModeWrap), _G(AddressModeClamp), _G(AddressModeMirror), _G(AddressModeBorder))
_Enum(TextureFilterMode, _G(FilterModePoint), _G(FilterModeLinear))
_Enum(TextureReadMode, _G(ReadModeElementType), _G(ReadModeNormalizedFloat))

/* The real headers have macros for these. */
enum {
  _G(StreamDefault) = 0, _G(StreamNonBlocking),
  _G(EventDefault) = 0, _G(EventBlockingSync), _G(EventDisableTiming), _G(EventInterprocess) = 4,
  _G(HostRegisterDefault) = 0, _G(HostRegisterPortable), _G(HostRegisterMapped), _G(HostRegisterIoMemory) = 4,
  _G(HostAllocDefault) = 0, _G(HostAllocPortable), _G(HostAllocMapped), _G(HostAllocWriteCombined) = 4,
  _G(MemAttachGlobal) = 1, _G(MemAttachHost), _G(MemAttachSingle) = 4,
  _G(DeviceScheduleAuto) = 0, _G(DeviceScheduleSpin), _G(DeviceScheduleYield), _G(DeviceScheduleBlockingSync) = 4, _G(DeviceMapHost) = 8,
  _G(ArrayDefault) = 0, _G(ArrayLayered), _G(ArraySurfaceLoadStore), _G(ArrayCubemap) = 4, _G(ArrayTextureGather) = 8,
  _G(IpcMemLazyEnablePeerAccess) = 1, _G(CpuDeviceId) = -1, _G(InvalidDeviceId) = -2
};

typedef struct _G(Array) _G(Array), *_Array;
typedef const struct _G(Array) *_G(Array_const_t);
typedef struct _G(MipmappedArray) *_G(MipmappedArray_t);
typedef void (*_G(HostFn_t))(void *);
typedef void (*_G(StreamCallback_t))(_Stream, _Status, void *);
typedef struct _G(IpcMemHandle_st) { char reserved[64]; } _G(IpcMemHandle_t);
typedef struct _G(IpcEventHandle_st) { char reserved[64]; } _G(IpcEventHandle_t);

_Struct(PitchedPtr, void *ptr; _Size pitch, xsize, ysize;)
_Struct(Extent, _Size width, height, depth;)
_Struct(Pos, _Size x, y, z;)
_Struct(Memcpy3DParms, _Array srcArray; _G(Pos) srcPos; _G(PitchedPtr) srcPtr; _Array dstArray; _G(Pos) dstPos; _G(PitchedPtr) dstPtr;
        _G(Extent) extent; _Kind kind;)
_Struct(HostNodeParams, _G(HostFn_t) fn; void *userData;)
_Struct(MemLocation, _G(MemLocationType) type; int id;)
_Struct(MemAccessDesc, _G(MemLocation) location; _G(MemAccessFlags) flags;)
_Struct(MemPoolProps, _G(MemAllocationType) allocType; _G(MemAllocationHandleType) handleTypes; _G(MemLocation) location;
        void *win32SecurityAttributes; _Size maxSize; char __rest[56];)
_Struct(MemAllocNodeParams, _G(MemPoolProps) poolProps; const _G(MemAccessDesc) *accessDescs; _Size accessDescCount, bytesize; void *dptr;)
_Struct(ChannelFormatDesc, int x, y, z, w; _G(ChannelFormatKind) f;)
_Struct(ResourceDesc, _G(ResourceType) resType; union {
  struct { _Array array; } array;
  struct { _G(MipmappedArray_t) mipmap; } mipmap;
  struct { void *devPtr; _G(ChannelFormatDesc) desc; _Size sizeInBytes; } linear;
  struct { void *devPtr; _G(ChannelFormatDesc) desc; _Size width, height, pitchInBytes; } pitch2D;
} res;)
struct _G(ResourceViewDesc);

static __inline__ _G(Extent) _G2(make_, Extent)(_Size __w, _Size __h, _Size __d) { _G(Extent) __made = {__w, __h, __d}; return __made; }
static __inline__ _G(Pos) _G2(make_, Pos)(_Size __x, _Size __y, _Size __z) { _G(Pos) __made = {__x, __y, __z}; return __made; }
static __inline__ _G(PitchedPtr) _G2(make_, PitchedPtr)(void *__p, _Size __pitch, _Size __x, _Size __y) {
  _G(PitchedPtr) __made = {__p, __pitch, __x, __y};
  return __made;
}

/* What two structs start with in both. */
#define _TextureMembers _G(TextureAddressMode) addressMode[3]; _G(TextureFilterMode) filterMode; _G(TextureReadMode) readMode; int sRGB; \
  float borderColor[4]; int normalizedCoords; unsigned maxAnisotropy; _G(TextureFilterMode) mipmapFilterMode; \
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
#define _DeviceMembers char name[256]; struct { char bytes[16]; } uuid; char luid[8]; unsigned luidDeviceNodeMask; \
  _Size totalGlobalMem, sharedMemPerBlock; int regsPerBlock, warpSize; _Size memPitch; \
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], clockRate; _Size totalConstMem; int major, minor; \
  _Size textureAlignment, texturePitchAlignment; int deviceOverlap, multiProcessorCount, kernelExecTimeoutEnabled, integrated, \
  canMapHostMemory, computeMode, maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear, maxTexture2D[2], __textures[7], maxTexture3D[3], \
  __surfaces[25]; _Size surfaceAlignment; int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, \
  asyncEngineCount, unifiedAddressing, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, \
  maxThreadsPerMultiProcessor, streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported; \
  _Size sharedMemPerMultiprocessor; int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, multiGpuBoardGroupID, \
  hostNativeAtomicSupported, singleToDoublePrecisionPerfRatio, pageableMemoryAccess, concurrentManagedAccess, \
  computePreemptionSupported, canUseHostPointerForRegisteredMem, cooperativeLaunch, cooperativeMultiDeviceLaunch; \
  _Size sharedMemPerBlockOptin; int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost, \
  maxBlocksPerMultiProcessor, accessPolicyMaxWindowSize; _Size reservedSharedMemPerBlock; int hostRegisterSupported, __sparse[3], \
  memoryPoolsSupported;
