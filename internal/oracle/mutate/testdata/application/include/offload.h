#pragma once
#define PRAGMA_OFFLOAD(text) _Pragma(text)
