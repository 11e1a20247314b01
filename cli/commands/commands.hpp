// The commands. Each takes its options as typed, returns an exit code, and has a file of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/start.hpp"
#include "toolchain/configuration.hpp"

namespace kokkosctl {

struct DetectOptions {
  bool json = false;
  std::string topology;
};

struct BuildOptions {
  std::string project;
  Request request;
  Strings targets;  // none for the default ones
  std::string prefix;
  bool dry_run = false;
  unsigned jobs = 0;
};

struct NewOptions {
  std::string name;
  std::string template_name = "saxpy";
  bool list = false;
};

struct InitOptions {
  std::string project = ".";
  Request request;
};

struct RunOptions {
  Request request;  // what is to differ from the last build
  Start start;
  unsigned jobs = 0;
};

struct CheckOptions {
  std::string configuration;  // empty for that of the last build
  Start start;
  bool tests = false;
  bool json = false;
  Strings excused;
  unsigned jobs = 0;
};

struct TestOptions {
  Request request;     // what is to differ from the last build
  std::string target;  // empty for all
  unsigned jobs = 0;
  Strings arguments;
};

struct BenchOptions {
  Strings suites;
  Strings backends{"auto"};
  bool quick = false;
  bool sweep = false;
  bool scaling = false;
  std::vector<unsigned> threads;
  std::vector<unsigned> ranks;
  std::string launcher;
  std::optional<double> peak_gbs;
  std::string output;
  std::string csv;
  bool json = false;
  std::string kokkos_root;
  unsigned jobs = 0;
  Strings arguments;
};

struct CompareOptions {
  Strings reports;
  std::string html;
  std::string csv;
  std::optional<double> fail_below;
  bool allow_missing = false;
};

struct ProfileOptions {
  std::string output;
  std::string trace;
  std::string html;
  std::string kernels;    // empty for the survey that `check` left in the project
  std::string bandwidth;  // a report from `bench`; empty to measure it after the program
  bool nvtx = false;
  bool serialise = false;
  Strings saved;  // profiles to show, in place of a command
  Strings command;
};

struct FlagsOptions {
  Request request;
  Strings wanted;  // entries of kokkos.pc
  unsigned jobs = 0;
};

struct DoctorOptions {};

struct ListOptions {};

struct CleanOptions {
  Strings names;             // none for every entry
  unsigned unused_days = 0;  // 0 for those of any age
  bool force = false;
  bool dry_run = false;
};

int execute(const DetectOptions& options);
int execute(const BuildOptions& options);
int execute(const NewOptions& options);
int execute(const InitOptions& options);
int execute(const RunOptions& options);
int execute(const TestOptions& options);
int execute(const CheckOptions& options);
int execute(const BenchOptions& options);
int execute(const CompareOptions& options);
int execute(const ProfileOptions& options);
int execute(const FlagsOptions& options);
int execute(const DoctorOptions& options);
int execute(const ListOptions& options);
int execute(const CleanOptions& options);

}  // namespace kokkosctl
