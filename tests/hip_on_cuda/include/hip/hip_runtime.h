// HIP's header for device code. nvcc has all of that built in, or from the prelude.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdio>
