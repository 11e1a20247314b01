// Named ranges for a vendor's profiler: NVTX for Nsight, or ROCTx for rocprof.
#pragma once

namespace profiler {

/// Does nothing until `load` has succeeded.
class Ranges {
 public:
  /// Returns false if no such library is installed.
  bool load();

  void push(const char* name) const {
    if (push_ != nullptr) push_(name);
  }
  void pop() const {
    if (pop_ != nullptr) pop_();
  }

 private:
  int (*push_)(const char*) = nullptr;
  int (*pop_)() = nullptr;
};

}  // namespace profiler
