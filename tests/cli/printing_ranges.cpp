// A stand-in for the NVTX library, which prints each range as NAME{...}.
#include <cstdio>

extern "C" int nvtxRangePushA(const char* name) { return std::printf("%s{", name); }
extern "C" int nvtxRangePop() { return std::printf("}"); }
