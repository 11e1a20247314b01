// The table of causes. The first that matches wins.
#include "doctor/causes.hpp"

namespace kokkosctl {
namespace {

struct Cause {
  Strings signs;        // any one of them
  const char* meaning;  // follows the tool's name
  const char* remedy;
};

const std::vector<Cause> causes{
    {{"no driver is loaded"},
     "finds no driver",
     "Install or load the NVIDIA driver, until 'nvidia-smi' answers. A container needs --gpus or "
     "--nv."},
    {{"driver version is insufficient", "unsupported toolchain"},
     "is newer than the driver",
     "Update the driver, or use a toolkit no newer than the CUDA version that 'nvidia-smi' shows."},
    {{"unsupported display driver", "forward compatibility was attempted"},
     "finds a driver whose library does not match its kernel module",
     "Reboot after an update of the driver, and take any cuda-compat folder off LD_LIBRARY_PATH."},
    {{"unsupported GNU version", "unsupported clang version", "Unsupported NVHPC compiler"},
     "refuses this host compiler",
     "Set CXX to a version that the message below accepts, or install a newer toolkit."},
    {{"Unsupported gpu architecture", "no kernel image is available", "hipErrorNoBinaryForGpu"},
     "makes no code for this card",
     "Install a toolkit that supports the card, and put its compiler in CUDACXX or HIPCXX."},
    {{"-capable device is detected", "hipErrorNoDevice", "hipErrorInvalidDevice"},
     "may not use the GPU",
     "Check CUDA_VISIBLE_DEVICES or ROCR_VISIBLE_DEVICES, and the job's request for GPUs. AMD's "
     "/dev/kfd needs the group 'render'."},
    {{"SYCL shows no GPU"},
     "finds no driver for the GPU",
     "Install Intel's compute runtime (libze-intel-gpu1) and join the group 'render', until "
     "'sycl-ls' shows the GPU. Check ONEAPI_DEVICE_SELECTOR and ZE_AFFINITY_MASK."},
    {{"busy or unavailable", "out of memory"},
     "finds the GPU taken by another process",
     "'nvidia-smi' or 'rocm-smi' shows which."},
    {{"cannot find -lomp", "cannot find -lgomp", "libgomp.spec"},
     "lacks its OpenMP library",
     "Install it (libomp-dev for Clang), set CXX=g++, or use --backend=serial."},
    {{"error while loading shared libraries", "GLIBCXX_"},
     "builds programs that cannot find its libraries",
     "Add its lib folder to LD_LIBRARY_PATH, or load its module."}};

}  // namespace

std::optional<Error> known_cause(const std::string& output, const std::string& tool) {
  for (const Cause& cause : causes) {
    for (const auto& sign : cause.signs) {
      if (output.find(sign) != std::string::npos)
        return Error(tool + " " + cause.meaning, cause.remedy);
    }
  }
  return std::nullopt;
}

}  // namespace kokkosctl
