// kokkosctl flags.
#include "sandbox.hpp"

namespace kokkosctl {

TEST_CASE_METHOD(MockedSandbox, "flags builds the library once, and prints only what was asked for",
                 "[flags]") {
  const std::string store = path("a store").string();
  variables["KOKKOSCTL_HOME"] = store;
  const auto flags = [&](const std::string& wanted) {
    return succeed({"flags", "--backend=serial", wanted}).output;
  };
  const std::string prefix = trim(flags("--prefix"));
  CHECK(prefix.starts_with(store));
  CHECK(fs::exists(prefix + "/include/Kokkos_Core.hpp"));
  CHECK(flags("--cxx") == "c++\n");
  CHECK(flags("--cflags") == shell_quoted("-I" + prefix + "/include") + " -DSERIAL '-DTWO=a b'\n");
  CHECK(flags("--libs") == "-lkokkoscore\n");
  CHECK(library_builds() == 1);

  CHECK_THAT(succeed({"flags", "--arch=h100", "--cflags"}).output, support::contains(" -DCUDA "));
}

TEST_CASE_METHOD(MockedSandbox, "flags needs one thing to print", "[flags]") {
  const std::string message =
      "error: flags prints one of --cxx, --cflags, --libs and --prefix\n"
      "hint: In a Makefile, write CXXFLAGS += $(shell kokkosctl flags --cflags).\n";
  check_refusal({"flags"}, 2, message);
  check_refusal({"flags", "--cxx", "--libs"}, 2, message);
}

}  // namespace kokkosctl
