/* Ends what begin.h has begun. */
#ifdef __cplusplus
}
#endif
#undef _G
#undef _Status
#undef _Or
#undef _Call
#undef _Enum
#undef _Struct
#undef _Size
#undef _Kind
#undef _Stream
#undef _Event
#undef _Array
#undef _Graph
#undef _Exec
#undef _Node
#undef _NewNode
