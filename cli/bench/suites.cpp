// The table of suites.
#include "bench/suites.hpp"

#include "base/error.hpp"

namespace kokkosctl {
namespace {

Strings usual_suites() { return {"stream", "stencil"}; }

Strings all_suites() {
  Strings suites = usual_suites();
  append(suites, {"latency", "reduce", "scan", "sort", "atomics", "random", "transfer",
                  std::string(compile_suite)});
  return suites;
}

}  // namespace

bool is_bound_by_memory(const std::string& suite, const std::string& name) {
  if (suite == "transfer") return !name.ends_with("-mirror") && !name.ends_with("-pinned");
  if (suite == "random") return false;
  return suite != halo_suite || name != "exchange";
}

Strings suite_names() {
  Strings names = all_suites();
  append(names, {std::string(halo_suite), "all"});
  return names;
}

Strings choose_suites(const Strings& names) {
  Strings suites;
  for (const auto& name : names.empty() ? usual_suites() : names) {
    if (!contains(suite_names(), lower(name))) throw unknown_name("suite", name, suite_names());
    for (const auto& suite : lower(name) == "all" ? all_suites() : Strings{lower(name)}) {
      if (!contains(suites, suite)) suites.push_back(suite);
    }
  }
  return suites;
}

}  // namespace kokkosctl
