/* Shorthand for the declarations of an API, until end.h. _G(name) must give a name the API's prefix. */
#ifdef __cplusplus
#define _Or(value) = value
extern "C" {
#else
#define _Or(value)
#endif
#define _Call(name) __host__ __device__ _Status _G(name)
#define _Enum(name, ...) typedef enum _G(name) { __VA_ARGS__ } _G(name);
#define _Struct(name, ...) typedef struct _G(name) { __VA_ARGS__ } _G(name);
#define _Size __SIZE_TYPE__
#define _Kind _G(MemcpyKind)
#define _Stream _G(Stream_t)
#define _Event _G(Event_t)
#define _Array _G(Array_t)
#define _Graph _G(Graph_t)
#define _Exec _G(GraphExec_t)
#define _Node _G(GraphNode_t)
#define _NewNode _Node *, _Graph, const _Node *, _Size
