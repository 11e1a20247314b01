// What a suite hands to the harness: a piece of work, the ways to do it, and how to check it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace bench {

// One call does the work once, and may return before the work ends. Calls repeat freely, so a
// kernel writes to its own input only if its case has a `reset`.
struct Kernel {
  std::function<void()> run;
  std::string shape = {};
};

// One way to do the work. Of several kernels, the fastest in the warm-up is the one measured.
struct Variant {
  std::string name;
  std::vector<Kernel> kernels;
};

inline Variant variant(std::string name, std::function<void()> run) {
  return {std::move(name), {Kernel{std::move(run)}}};
}

struct Check {
  std::function<void()> poison;  // leaves in the output what no correct kernel would
  std::function<bool()> passes;
};

struct Case {
  std::string name;
  std::string precision;
  std::vector<int> extents;
  std::uint64_t bytes = 0;  // what one call has to read and write
  std::vector<Variant> variants;
  Check check;
  std::function<void()> reset = {};  // restores the input before each call, and is not timed
};

using CaseVisitor = std::function<void(const Case&)>;

struct Suite {
  std::string name;
  int arrays = 0;   // how many it holds at once; 0 if its sizes are fixed
  int results = 0;  // the variants of all its cases
  // Sets up each case in turn, on arrays of at most the given size, and visits it.
  void (*for_each_case)(std::uint64_t array_bytes, const CaseVisitor& visit) = nullptr;
};

}  // namespace bench
