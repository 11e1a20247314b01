// kokkosctl run and kokkosctl test, and how they follow kokkosctl build.
#include "sandbox.hpp"

namespace kokkosctl {
namespace {

struct InProject : MockedSandbox {
  InProject() {
    succeed({"new", "Zoë's sim", "--template=stand-in"});
    folder /= "Zoë's sim";
  }
};

}  // namespace

TEST_CASE_METHOD(InProject, "run repeats the last build, and --backend is for one run", "[run]") {
  succeed({"build", "--backend=cuda", "--arch=h100", "--debug", "--", "-DGREETING=!"});
  CHECK(succeed({"run"}).output == "CUDA+OPENMP+SERIAL Debug!\n");
  CHECK(succeed({"run", "--backend=serial"}).output == "SERIAL Release\n");
  CHECK(succeed({"run"}).output == "CUDA+OPENMP+SERIAL Debug!\n");

  succeed({"build", "--backend=serial"});
  CHECK(succeed({"run"}).output == "SERIAL Release\n");
  CHECK(succeed({"run", "--backend=CUDA"}).output == "CUDA+OPENMP+SERIAL Debug!\n");

  // An option that is dropped is gone, and one of the project's own costs no new library.
  succeed({"build", "--backend=cuda", "--arch=h100", "--debug"});
  CHECK(succeed({"run"}).output == "CUDA+OPENMP+SERIAL Debug\n");
  CHECK(library_builds() == 2);
}

TEST_CASE_METHOD(InProject, "run and test pass on arguments and outcomes", "[run]") {
  fs::create_directory(folder /= "inner");
  const Outcome outcome = kokkosctl({"run", "--", "--help", "two $words", "--"});
  CHECK(outcome.output == "OPENMP+SERIAL Release\n--help\ntwo $words\n--\n");
  CHECK(outcome.status.code == 3);
  CHECK(outcome.errors.ends_with("     Running ../build/openmp/Zo_s_sim\n"));

  CHECK(succeed({"run", "--target=another"}).errors.ends_with("/another\n"));
  CHECK(kokkosctl({"run", "--target=absent"}).status.code == 2);

  CHECK_THAT(succeed({"test", "--", "-R", "passes"}).output,
             support::contains("100% tests passed"));
  CHECK(kokkosctl({"test"}).status.code == 1);
  CHECK(kokkosctl({"test", "--", "-R", "absent"}).status.code == 1);
}

TEST_CASE_METHOD(InProject, "run --ranks starts the launcher that suits the place", "[run]") {
  const auto launch = [&](const Strings& more) {
    Strings arguments{"run", "--ranks=5000"};
    append(arguments, more);
    return succeed(arguments).output;
  };
  mock("mpiexec", R"([ "$1" = --version ] && exec echo '(Open MPI) 5.0'; echo mpiexec "$@")");
  mock("srun", R"([ "$1" = --mpi=list ] && exec echo none; echo srun "$@")");
  variables["SLURM_JOB_ID"] = variables["PBS_JOBID"] = variables["LSB_JOBID"] = "";
  variables["OMP_PLACES"] = "cores";
  const std::string program = folder / "build/openmp/Zo_s_sim";
  CHECK_THAT(launch({"--", "a"}),
             support::contains(" --oversubscribe --bind-to none -x KOKKOSCTL_HOME ") &&
                 support::contains(" -x OMP_PLACES -n 5000 " + program + " a\n"));

  variables["SLURM_JOB_ID"] = "7";
  variables["SLURM_CPUS_PER_TASK"] = "4";
  CHECK(launch({}) == "srun --kill-on-bad-exit --cpus-per-task=4 -n 5000 " + program + "\n");
  CHECK(launch({"--launcher=srun --mpi=pmix"}) == "srun --mpi=pmix -n 5000 " + program + "\n");

  // A job that asks for its CPUs in another way keeps them.
  variables["SLURM_CPUS_PER_TASK"] = "";
  for (const char* cpus_per_gpu : {"", "18"}) {
    variables["SLURM_CPUS_PER_GPU"] = cpus_per_gpu;
    CHECK(launch({}) == "srun --kill-on-bad-exit -n 5000 " + program + "\n");
  }

  CHECK(kokkosctl({"run", "--ranks=2", "--launcher=absent"}).status.code == 2);
  CHECK(kokkosctl({"run", "--ranks=0"}).status.code == 2);
}

TEST_CASE_METHOD(InProject, "run --ranks follows the MPI that the project was built with",
                 "[run]") {
  mock("mpiexec", "echo '(Open MPI) 5.0'");
  mock("mpiexec.mpich", "echo 'HYDRA build details:'");
  mock("mpiexec.vendor", "echo 'Vendor MPI'");
  mock("srun", R"([ "$1" = --mpi=list ] && exec echo "srun: $PLUGINS" >&2; printf %s "$2")");
  variables.merge(Variables{{"SLURM_JOB_ID", "7"},
                            {"SLURM_CPUS_PER_TASK", ""},
                            {"SLURM_MPI_TYPE", ""},
                            {"PLUGINS", "pmi2 pmix_v4"}});
  const auto flag_with = [&](const std::string& mpiexec, const std::string& compiler) {
    succeed({"build", "--", "-DMPIEXEC_EXECUTABLE=" + path("mocks/" + mpiexec).string(),
             "-DMPI_CXX_COMPILER=" + path("mocks/" + compiler).string()});
    return succeed({"run", "--ranks=2"}).output;
  };
  CHECK(flag_with("mpiexec.vendor", "mpicxx") == "-n\n");
  CHECK(flag_with("mpiexec", "mpicxx.mpich") == "--mpi=pmi2\n");
  CHECK(flag_with("mpiexec", "mpicxx") == "--mpi=pmix\n");
  SECTION("unless Slurm lacks its plugin") { variables["PLUGINS"] = "pmi2"; }
  SECTION("or the user has chosen one") { variables["SLURM_MPI_TYPE"] = "cray_shasta"; }
  CHECK(succeed({"run", "--ranks=2"}).output == "-n\n");
}

TEST_CASE_METHOD(InProject, "run --ranks starts that many processes", "[ranks]") {
  if (skips_without("mpiexec")) return;
  variables.erase("HWLOC_XMLFILE");  // the launcher reads it too
  CHECK(split(succeed({"run", "--ranks=2"}).output, '\n') == Strings(2, "OPENMP+SERIAL Release"));
}

TEST_CASE_METHOD(InProject, "after a failed build, run keeps its back end and compiler", "[run]") {
  const fs::path lists = folder / "CMakeLists.txt";
  const std::string good = read_file(lists);
  write_file(lists, good + "message(FATAL_ERROR typo)\n");
  variables["CXX"] = mock("chosen-c++", R"(exec c++ "$@")");
  const Outcome failure = kokkosctl({"build", "--backend=serial"});
  CHECK(failure.status.code == 1);
  CHECK_THAT(failure.errors, support::contains("typo"));

  write_file(lists, good + "message(WARNING careful)\n");
  variables.erase("CXX");
  const Outcome outcome = succeed({"run"});
  CHECK(outcome.output == "SERIAL Release\n");
  CHECK_THAT(outcome.errors, support::contains("careful"));
  CHECK_THAT(read_file(folder / "build/serial/compile_commands.json"),
             support::contains("chosen-c++"));
}

TEST_CASE_METHOD(MockedSandbox, "run and test need a project", "[run]") {
  for (const char* command : {"run", "test"}) {
    const Outcome outcome = kokkosctl({command});
    CHECK(outcome.status.code == 2);
    CHECK_THAT(outcome.errors, support::contains("there is no project in"));
  }
}

}  // namespace kokkosctl
