// Which commands the launcher changes, and into what.
#include "launcher/command.hpp"

#include <map>

#include "support/catch.hpp"

namespace {

using namespace kokkosctl::launcher;

const std::string marked = "-DKOKKOSCTL_USE_GPU_COMPILER";
const Route nvcc{Dialect::nvcc, "nvcc", "g++", {"-x", "cu"}};
const Route clang{Dialect::clang, "hipcc", "g++", {"-x", "hip"}};

// Empty for a command that is left alone.
Words routed(const Route& route, const Words& command) {
  const std::optional<Plan> plan = translate(route, command);
  return plan ? plan->commands.back() : Words{};
}

// What becomes of some options at the end of a marked command.
Words options_for(const Route& route, const Words& options) {
  Words command{"g++", marked, "-c", "a.cpp"};
  const std::size_t before = routed(route, command).size();
  command.insert(command.end(), options.begin(), options.end());
  const Words result = routed(route, command);
  REQUIRE(result.size() >= before);
  return {result.begin() + static_cast<std::ptrdiff_t>(before), result.end()};
}

Words expanded(const Words& words, const std::map<std::string, std::string>& files) {
  return expand_response_files(words, [&](const std::string& name) -> std::optional<std::string> {
    if (!files.contains(name)) return std::nullopt;
    return files.at(name);
  });
}

}  // namespace

TEST_CASE("a marked file goes to nvcc, with the user's compiler as its host compiler") {
  CHECK(routed(nvcc, {"g++", marked, "-O3", "-MD", "-MT", "a.o", "-MF", "a.d", "-o", "a.o", "-c",
                      "a.cpp"}) == Words{"nvcc", "-ccbin", "g++", "-x", "cu",
                                         "-Xcompiler='" + marked + "'", "-Xcompiler='-O3'", "-MD",
                                         "-MT", "a.o", "-MF", "a.d", "-o", "a.o", "-c", "a.cpp"});
}

TEST_CASE("a marked file goes to Clang with its options as they are") {
  CHECK(routed(clang, {"g++", marked, "-DLIST=1,2", "-std=gnu++20", "-c", "a.cpp"}) ==
        Words{"hipcc", "-x", "hip", marked, "-DLIST=1,2", "-std=gnu++20", "-c", "a.cpp"});
}

TEST_CASE("other commands are left alone") {
  CHECK_FALSE(translate(nvcc, {"g++", "-c", "a.cpp"}));
  CHECK_FALSE(translate(nvcc, {"g++", marked + "_NOT", "-c", "a.cpp"}));
  CHECK_FALSE(translate(nvcc, {"g++", marked, "a.o", "-o", "a"}));
  CHECK_FALSE(translate(nvcc, {"g++", marked, "-x", "c++-header", "-c", "pch.cxx"}));
  CHECK_FALSE(translate(nvcc, {"g++", "-o", marked, "-c", "a.cpp"}));
  CHECK_FALSE(translate(nvcc, {"g++"}));
  CHECK_FALSE(translate(nvcc, {marked, "-c"}));
  CHECK_FALSE(translate(nvcc, {}));
}

TEST_CASE("the last word on the marker decides") {
  const std::string name(marker);
  CHECK_FALSE(translate(nvcc, {"g++", marked, "-U" + name, "-c", "a.cpp"}));
  CHECK(translate(nvcc, {"g++", "-U" + name, marked, "-c", "a.cpp"}));
  CHECK(translate(nvcc, {"g++", "-D", name + "=1", "-c", "a.cpp"}));
}

TEST_CASE("wrappers stay in front") {
  CHECK(routed(clang, {"cmake", "-E", "env", "ccache", "g++", marked, "-c", "a.cpp"}) ==
        Words{"cmake", "-E", "env", "ccache", "hipcc", "-x", "hip", marked, "-c", "a.cpp"});

  const Route ccache_as_compiler{Dialect::nvcc, "nvcc", "ccache", {}};
  CHECK(routed(ccache_as_compiler, {"ccache", "g++", marked, "-c", "a.cpp"}) ==
        Words{"ccache", "nvcc", "-ccbin", "g++", "-Xcompiler='" + marked + "'", "-c", "a.cpp"});
}

TEST_CASE("a command that compiles and links becomes one for each source, and a link") {
  const Plan plan =
      translate(clang, {"g++", "a.cpp", marked, "-O2", "b.o", "c.cc", "-L", "d", "-lm", "-o", "x"})
          .value_or(Plan{});
  CHECK(plan.commands ==
        std::vector<Words>{
            {"hipcc", "-x", "hip", marked, "-O2", "-c", "a.cpp", "-o", "x.0.o"},
            {"hipcc", "-x", "hip", marked, "-O2", "-c", "c.cc", "-o", "x.1.o"},
            {"g++", "x.0.o", marked, "-O2", "b.o", "x.1.o", "-L", "d", "-lm", "-o", "x"}});
  CHECK(plan.temporaries == Words{"x.0.o", "x.1.o"});
}

TEST_CASE("relocatable device code is linked wherever the GPU runtime is") {
  Route route = nvcc;
  route.link_flags = {"-dlink"};
  const Plan plan =
      translate(route, {"g++", "a.o", "-o", "x", "b.a", "-ldl", "-lc1", "/lib/libcudart.so"})
          .value_or(Plan{});
  CHECK(plan.commands ==
        std::vector<Words>{
            {"nvcc", "-ccbin", "g++", "-o", "x.device.o", "-dlink", "a.o", "b.a", "-lc1"},
            {"g++", "x.device.o", "a.o", "-o", "x", "b.a", "-ldl", "-lc1", "/lib/libcudart.so"}});
  CHECK_FALSE(translate(route, {"g++", "a.o", "-o", "x"}));

  route = clang;
  route.link_flags = {"--hip-link"};
  CHECK(routed(route, {"g++", "a.o", "-lamdhip64"}) ==
        Words{"hipcc", "--hip-link", "a.o", "-lamdhip64"});
}

TEST_CASE("the host compiler never sees nvcc's options") {
  CHECK(routed(nvcc, {"g++", "-lineinfo", "-arch", "sm_90", "-Xcompiler", "-fPIC,-O2", "a.o"}) ==
        Words{"g++", "-fPIC", "-O2", "a.o"});
}

TEST_CASE("a compiler that is itself a wrapper is bypassed") {
  const Route route{Dialect::nvcc, "nvcc", "nvcc_wrapper", {}, {}, "g++"};
  CHECK(routed(route, {"nvcc_wrapper", "-c", "a.cu"}) ==
        Words{"nvcc", "-ccbin", "g++", "-c", "a.cu"});
  CHECK(routed(route, {"nvcc_wrapper", "-c", "a.cpp"}) == Words{"g++", "-c", "a.cpp"});
}

TEST_CASE("host options survive nvcc's lists and its shell") {
  CHECK(options_for(nvcc, {"-Wa,-a,-b"}) == Words{R"(-Xcompiler='-Wa\,-a\,-b')"});
  CHECK(options_for(nvcc, {R"(-DA="x $y\n")"}) == Words{R"(-Xcompiler='-DA=\"x $y\\n\"')"});
  CHECK(options_for(nvcc, {"-DA='x'"}) == Words{R"(-Xcompiler='-DA='\\''x'\\''')"});
  CHECK(options_for(nvcc, {"-isystem", "/a b"}) ==
        Words{"-Xcompiler='-isystem'", "-Xcompiler='/a b'"});
}

TEST_CASE("nvcc's own options reach nvcc") {
  const Words options{"-lineinfo", "--use_fast_math", "-Xptxas",     "-v",
                      "-gencode",  "arch=a,code=b",   "-fmad=false", "--Werror=all-warnings"};
  CHECK(options_for(nvcc, options) == options);
}

TEST_CASE("each of nvcc's options goes to nvcc with its value, and never to the host compiler") {
  for (const Words& option : std::vector<Words>{{"-allow-unsupported-compiler"},
                                                {"--allow-unsupported-compiler"},
                                                {"-cudart", "shared"},
                                                {"--cudart=static"},
                                                {"--keep-dir", "kept"},
                                                {"--ptxas-options=-v"},
                                                {"--gpu-code", "sm_90"},
                                                {"-Xfatbin", "-compress-all"},
                                                {"--extra-device-vectorization"},
                                                {"-forward-unknown-to-host-compiler"},
                                                {"-Werror=cross-execution-space-call"},
                                                {"--time", "times.csv"}}) {
    CHECK(options_for(nvcc, option) == option);
    Words link{"g++", "a.o"};
    link.insert(link.end(), option.begin(), option.end());
    CHECK(routed(nvcc, link) == Words{"g++", "a.o"});
  }
  CHECK(options_for(nvcc, {"-Werror", "all-warnings"}) == Words{"--Werror", "all-warnings"});
  CHECK_FALSE(translate(nvcc, {"g++", "a.o", "-time", "-lto", "-lib", "-save-temps", "-r", "-t"}));
}

TEST_CASE("the options that nvcc would pass on reach the host compiler and the linker") {
  const Words options{"--compiler-options", "-fPIC,-O2", "--linker-options=-z,now"};
  CHECK(options_for(nvcc, options) == options);
  CHECK(routed(nvcc, {"g++", "a.o", options[0], options[1], options[2]}) ==
        Words{"g++", "a.o", "-fPIC", "-O2", "-Wl,-z,now"});
}

TEST_CASE("-ccbin chooses the host compiler, unless it names a folder") {
  CHECK(routed(nvcc, {"g++", "-ccbin", "mpicxx", "-c", "a.cu"}) ==
        Words{"nvcc", "-ccbin", "mpicxx", "-x", "cu", "-c", "a.cu"});
  CHECK(routed(nvcc, {"g++", "--compiler-bindir=mpicxx", "a.o"}) == Words{"mpicxx", "a.o"});
  CHECK(routed(nvcc, {"g++", "-ccbin", "/usr/bin", "a.o"}) == Words{"g++", "a.o"});
}

TEST_CASE("what only nvcc can make is made by nvcc") {
  Route route = nvcc;
  route.gpu_flags = {"-x", "cu", "-gencode=x"};
  CHECK(routed(route, {"g++", "-dc", "a.cpp"}) ==
        Words{"nvcc", "-ccbin", "g++", "-x", "cu", "-gencode=x", "-dc", "a.cpp"});
  CHECK(routed(route, {"g++", "-dlink", "a.o", "-o", "b.o"}) ==
        Words{"nvcc", "-ccbin", "g++", "-gencode=x", "-dlink", "a.o", "-o", "b.o"});
}

TEST_CASE("a device link accepts the same host compilers as a compilation") {
  const Route route{Dialect::nvcc, "nvcc", "g++", {"-allow-unsupported-compiler"}, {"-dlink"}};
  CHECK(translate(route, {"g++", "a.o", "-lcudart"}).value_or(Plan{}).commands.at(0) ==
        Words{"nvcc", "-ccbin", "g++", "-o", "a.out.device.o", "-dlink",
              "-allow-unsupported-compiler", "a.o", "-lcudart"});
}

TEST_CASE("Clang gets what a wrapper such as mpicxx would have added") {
  const std::string steps = GENERATE(
      "Using built-in specs.\nCOLLECT_GCC_OPTIONS='-I' '/my mpi'\n"
      " /usr/lib/gcc/12/cc1plus -quiet -I \"/my mpi\" -D_GNU_SOURCE -D MPI /dev/null -o a.s\n"
      " as -I \"/my mpi\" -o a.o a.s\n"
      " collect2 -plugin /x/lto.so -o /dev/null crt1.o -L/mpi -L/usr/lib/gcc/12 a.o -rpath /mpi"
      " -lmpi -lgcc -lc\nCOLLECT_GCC_OPTIONS='-I' '/my mpi'\n",
      "Cray clang version 17\n (in-process)\n"
      R"( "clang" "-cc1" "-isystem" "/cce/lib/clang/17/include" "-I" "/my mpi" "-D" "MPI")"
      R"( "-internal-isystem" "/usr/include" "/dev/null")"
      "\n"
      R"( "ld" "-o" "/dev/null" "-L/mpi" "a.o" "-rpath" "/mpi" "-lmpi" "-lstdc++")");
  Route route = clang;
  route.link_flags = {"--hip-link"};
  route.added_by = [&](const std::string&) { return read_dry_run(steps); };
  CHECK(routed(route, {"CC", marked, "-c", "a.cpp"}) ==
        Words{"hipcc", "-x", "hip", marked, "-c", "a.cpp", "-I", "/my mpi", "-D", "MPI"});
  CHECK(routed(route, {"CC", "a.o", "-lamdhip64"}) == Words{"hipcc", "--hip-link", "a.o",
                                                            "-lamdhip64", "-L/mpi", "-Xlinker",
                                                            "-rpath", "-Xlinker", "/mpi", "-lmpi"});
  CHECK(routed(route, {"hipcc", marked, "-c", "a.cpp"}).back() == "a.cpp");
}

TEST_CASE("-Werror is for the host compiler, so nvcc's warnings stay warnings") {
  CHECK(options_for(nvcc, {"-Werror", "-Werror=shadow"}) ==
        Words{"-Xcompiler='-Werror'", "-Xcompiler='-Werror=shadow'"});
}

TEST_CASE("options that would break a GPU compiler are dropped") {
  CHECK(options_for(nvcc, {"-std=gnu++2b", "-Wpedantic", "-pedantic-errors"}).empty());
  for (const Route& route : {nvcc, clang}) {
    CHECK(options_for(route, {"-flto=auto", "-fmodules-ts", "-fmodule-mapper=m", "-x", "c++"})
              .empty());
  }
}

TEST_CASE("a forced include is read once, as text") {
  CHECK(options_for(nvcc, {"-include", "a,b.h"}) == Words{"-include", R"(a\,b.h)"});
  CHECK(options_for(clang, {"-include", "a.h"}) == Words{"-Xclang", "-include", "-Xclang", "a.h"});
}

TEST_CASE("an option that lacks its value is left for the compiler to refuse") {
  CHECK(options_for(nvcc, {"-o"}) == Words{"-o"});
}

TEST_CASE("response files follow GCC's quoting") {
  CHECK(split_response_file(" -a\r\n\t-b ") == Words{"-a", "-b"});
  CHECK(split_response_file(R"(-I"a b" '-DA="x"' -DB=\"y\ z\" "")") ==
        Words{"-Ia b", R"(-DA="x")", R"(-DB="y z")", ""});
  CHECK(split_response_file("").empty());
}

TEST_CASE("response files nest, and a missing one stays as a word") {
  CHECK(expanded({"g++", "@outer", "@empty", "@missing"},
                 {{"outer", "-a @inner -c"}, {"inner", "-b"}, {"empty", ""}}) ==
        Words{"g++", "-a", "-b", "-c", "@missing"});
  REQUIRE_THROWS_CONTAINING(expanded({"@loop"}, {{"loop", "@loop"}}), "@loop seems to include");
}

TEST_CASE("the launcher's own options come before the command") {
  const Invocation invocation =
      parse_invocation({"--clang=hipcc", "--host=c++", "--flag=--offload-arch=gfx908",
                        "--flag=--offload-arch=gfx90a", "c++", "--sysroot=/"});
  CHECK(invocation.route.dialect == Dialect::clang);
  CHECK(invocation.route.gpu_compiler == "hipcc");
  CHECK(invocation.route.host_compiler == "c++");
  CHECK(invocation.route.gpu_flags == Words{"--offload-arch=gfx908", "--offload-arch=gfx90a"});
  CHECK(invocation.command == Words{"c++", "--sysroot=/"});

  REQUIRE_THROWS_CONTAINING(parse_invocation({"--nvc=x", "g++"}), "unknown option --nvc=x");
  REQUIRE_THROWS_CONTAINING(parse_invocation({"--nvcc", "g++"}), "no GPU compiler");
  REQUIRE_THROWS_CONTAINING(parse_invocation({"--nvcc=nvcc"}), "no command");
}
