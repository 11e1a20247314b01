// Reads the library's headers twice: as they are written, which shows every back end's names, and
// preprocessed, which shows those that macros declare.
#include "adopt/offer.hpp"

#include "base/resources.hpp"
#include "store/store.hpp"
#include "toolchain/cmake.hpp"
#include "toolchain/configuration.hpp"

namespace kokkosctl {
namespace {

std::string preprocessed(const Tool& compiler, const fs::path& file,
                         const std::vector<fs::path>& folders) {
  Command command{{compiler.path, "-std=c++20", "-E", "-P", file}};
  for (const auto& folder : folders) command.arguments.push_back("-I" + folder.string());
  std::string text;
  std::string errors;
  const auto status = run(command, {[&](const std::string& line) { text += line + "\n"; },
                                    [&](const std::string& line) { errors += "\n" + line; }});
  if (status.succeeded()) return text;
  throw Error(compiler.title() + " cannot read the library's headers:" + errors,
              "'kokkosctl doctor' tries the compiler.");
}

/// A header such as Kokkos_HPX.hpp is not: it needs its back end, which is off here.
bool is_for_any_build(const fs::path& header) {
  const std::string name = header.stem();
  return header.string().starts_with("Kokkos") && !find_backend(name.substr(name.find('_') + 1));
}

}  // namespace

Offer read_offer() {
  const Toolchains tools{.cmake = find_cmake(), .cxx = find_host_compiler()};
  require_host_tools(tools);
  const Store store;
  store.require_usable();
  fs::create_directories(store.root());
  const TemporaryPath scratch(store.root(), ".kokkosctl-");
  // CMake writes some of the headers.
  CMakeBuild("the library", scratch.path(), store.root() / "init.log")
      .configure(resource("library"), {"-DCMAKE_CXX_COMPILER=" + tools.cxx.path.string()});

  Offer offer;
  const std::vector<fs::path> folders{resource("library") / "include", scratch.path() / "include",
                                      resource("library") / "bindings/include"};
  std::string includes;
  for (const auto& folder : folders) {
    for (const auto& header : list_files(folder)) {
      offer.headers.insert(header);
      offer.declarations.add(read_cpp(read_file(folder / header)));
      if (is_for_any_build(header)) includes += "#include <" + header.string() + ">\n";
    }
  }
  write_file(scratch.path() / "all.cpp", includes);
  offer.declarations.add(read_cpp(preprocessed(tools.cxx, scratch.path() / "all.cpp", folders)));
  return offer;
}

}  // namespace kokkosctl
