// Finds the vendor's library as the program runs, so that building the tool needs no toolkit.
#include "ranges.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <string>
#include <vector>

namespace profiler {
namespace {

struct RangeLibrary {
  const char* file;
  const char* push;
  const char* pop;
};

// CUDA 12.9 replaced the second with the first.
constexpr RangeLibrary range_libraries[] = {
    {"libnvtx3interop.so.1", "nvtxRangePushA", "nvtxRangePop"},
    {"libnvToolsExt.so.1", "nvtxRangePushA", "nvtxRangePop"},
    {"libroctx64.so", "roctxRangePushA", "roctxRangePop"}};

/// The loader's own search comes first.
std::vector<std::string> library_folders() {
  std::vector<std::string> folders{""};
  for (const char* root : std::initializer_list<const char*>{
           std::getenv("CUDA_HOME"), std::getenv("CUDA_PATH"), std::getenv("ROCM_PATH"),
           "/usr/local/cuda", "/opt/rocm"}) {
    if (root == nullptr || *root == '\0') continue;
    for (const char* folder : {"/lib64/", "/lib/"}) folders.push_back(std::string(root) + folder);
  }
  return folders;
}

}  // namespace

bool Ranges::load() {
  for (const std::string& folder : library_folders()) {
    for (const auto& [file, push, pop] : range_libraries) {
      void* const library = dlopen((folder + file).c_str(), RTLD_NOW);
      if (library == nullptr) continue;
      push_ = reinterpret_cast<decltype(push_)>(dlsym(library, push));
      pop_ = reinterpret_cast<decltype(pop_)>(dlsym(library, pop));
      if (push_ != nullptr && pop_ != nullptr) return true;
    }
  }
  return false;
}

}  // namespace profiler
