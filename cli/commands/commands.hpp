// The commands. Each takes its options as typed, returns an exit code, and has a file of its own.
#pragma once

#include <optional>
#include <string>

#include "toolchain/configuration.hpp"

namespace kokkosctl {

struct DetectOptions {
  bool json = false;
  std::string topology;
};

struct BuildOptions {
  std::string project;
  Request request;
  std::string prefix;
  bool dry_run = false;
  unsigned jobs = 0;
};

struct NewOptions {
  std::string name;
  std::string template_name = "saxpy";
  bool list = false;
};

struct RunOptions {
  std::string backend;  // empty for that of the last build
  std::string target;
  unsigned jobs = 0;
  Strings arguments;
};

struct TestOptions {
  std::string backend;  // empty for that of the last build
  unsigned jobs = 0;
  Strings arguments;
};

struct BenchOptions {
  Strings suites;
  std::string backend = "auto";
  bool quick = false;
  std::string output;
  bool json = false;
  std::string kokkos_root;
  unsigned jobs = 0;
  Strings arguments;
};

struct CompareOptions {
  Strings reports;
  std::string html;
  std::optional<double> fail_below;
};

struct ProfileOptions {
  std::string output;
  std::string trace;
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
  bool dry_run = false;
};

int execute(const DetectOptions& options);
int execute(const BuildOptions& options);
int execute(const NewOptions& options);
int execute(const RunOptions& options);
int execute(const TestOptions& options);
int execute(const BenchOptions& options);
int execute(const CompareOptions& options);
int execute(const ProfileOptions& options);
int execute(const FlagsOptions& options);
int execute(const DoctorOptions& options);
int execute(const ListOptions& options);
int execute(const CleanOptions& options);

}  // namespace kokkosctl
