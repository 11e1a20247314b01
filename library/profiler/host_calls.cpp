// Points the program's imports of these functions at others that count the call and pass it on.
// LD_PRELOAD could do the same, but it would reach every process that the command starts, and the
// address sanitizer refuses it.
#include "host_calls.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

namespace profiler {
namespace {

// Kokkos::Timer, std::chrono, omp_get_wtime and MPI_Wtime all end in one of the first two.
constexpr std::array watched{"clock_gettime", "gettimeofday",  "clock",        "MPI_Wtime",
                             "MPI_Barrier",   "MPI_Send",      "MPI_Isend",    "MPI_Recv",
                             "MPI_Irecv",     "MPI_Sendrecv",  "MPI_Start",    "MPI_Startall",
                             "MPI_Wait",      "MPI_Waitall",   "MPI_Bcast",    "MPI_Reduce",
                             "MPI_Allreduce", "MPI_Allgather", "MPI_Alltoall", "MPI_Alltoallv"};
constexpr std::size_t wtime = 3;  // the only one that returns a floating-point number

constinit thread_local std::uint64_t call_count = 0;
std::array<void*, watched.size()> originals{};

// Each takes at most 12 integers or pointers. On these processors, reading more arguments than were
// given and passing them on is harmless. Counting last rules out a tail call, which might write
// them.
using Word = std::uintptr_t;
template <std::size_t Index, class Result = std::conditional_t<Index == wtime, double, Word>>
Result counted(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j,
               Word k, Word l) {
  const Result result = reinterpret_cast<decltype(&counted<Index>)>(originals[Index])(
      a, b, c, d, e, f, g, h, i, j, k, l);
  ++call_count;
  return result;
}

template <std::size_t... Index>
std::array<void*, watched.size()> counters(std::index_sequence<Index...> /*all*/) {
  return {reinterpret_cast<void*>(&counted<Index>)...};
}

template <class T>
T* at(Word address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): ELF has only numbers
}

/// The tables of one loaded file.
struct Imports {
  Word base = 0;
  const Elf64_Sym* symbols = nullptr;
  const char* names = nullptr;
  std::span<const Elf64_Rela> calls, addresses;
  Word sealed_begin = 0, sealed_end = 0;  // the pages that the loader has made read-only
};

const auto page_bytes = static_cast<Word>(sysconf(_SC_PAGESIZE));
Word page_of(Word address) { return address / page_bytes * page_bytes; }

Imports imports_of(const dl_phdr_info& file) {
  Imports imports;
  imports.base = file.dlpi_addr;
  std::array<Word, DT_NUM> values{};
  for (const auto& segment : std::span(file.dlpi_phdr, file.dlpi_phnum)) {
    const Word start = imports.base + segment.p_vaddr;
    if (segment.p_type == PT_GNU_RELRO) {
      imports.sealed_begin = page_of(start);
      imports.sealed_end = page_of(start + segment.p_memsz);
    }
    if (segment.p_type != PT_DYNAMIC) continue;
    for (const auto* item = at<const Elf64_Dyn>(start); item->d_tag != DT_NULL; ++item) {
      if (item->d_tag < DT_NUM) values.at(item->d_tag) = item->d_un.d_val;
    }
  }
  // Some loaders have added the base already.
  const auto address = [&](int tag) {
    return values.at(tag) + (values.at(tag) < imports.base ? imports.base : 0);
  };
  const auto table = [&](int tag, int size_tag) {
    return std::span(at<const Elf64_Rela>(address(tag)), values.at(size_tag) / sizeof(Elf64_Rela));
  };
  imports.symbols = at<const Elf64_Sym>(address(DT_SYMTAB));
  imports.names = at<const char>(address(DT_STRTAB));
  if (values[DT_PLTREL] == DT_RELA) imports.calls = table(DT_JMPREL, DT_PLTRELSZ);
  imports.addresses = table(DT_RELA, DT_RELASZ);
  return imports;
}

void store(const Imports& imports, Word slot, void* function) {
  const bool sealed = slot >= imports.sealed_begin && slot < imports.sealed_end;
  void* const page = at<void>(page_of(slot));
  if (sealed && mprotect(page, page_bytes, PROT_READ | PROT_WRITE) != 0) return;
  __atomic_store_n(at<void*>(slot), function, __ATOMIC_RELAXED);
  if (sealed) mprotect(page, page_bytes, PROT_READ);
}

#if defined(__x86_64__)
constexpr std::array<Word, 2> slot_kinds{R_X86_64_JUMP_SLOT, R_X86_64_GLOB_DAT};
#elif defined(__aarch64__)
constexpr std::array<Word, 2> slot_kinds{R_AARCH64_JUMP_SLOT, R_AARCH64_GLOB_DAT};
#else
constexpr std::array<Word, 0> slot_kinds{};
#endif

/// Our own clock must not count, and a GPU's driver or a sanitizer is best left alone.
bool is_left_alone(std::string_view file) {
  file.remove_prefix(file.rfind('/') + 1);
  return std::ranges::any_of(std::array{"libkokkosctl_profiler", "libcuda", "libamdhip", "libhsa",
                                        "libasan", "libtsan", "libclang_rt", "linux-vdso"},
                             [&](const char* start) { return file.starts_with(start); });
}

int redirect_imports(dl_phdr_info* file, std::size_t /*size*/, void* /*context*/) {
  if (is_left_alone(file->dlpi_name)) return 0;
  const auto replacements = counters(std::make_index_sequence<watched.size()>());
  const Imports imports = imports_of(*file);
  for (const auto& table : {imports.calls, imports.addresses}) {
    for (const Elf64_Rela& slot : table) {
      if (std::ranges::count(slot_kinds, ELF64_R_TYPE(slot.r_info)) == 0) continue;
      const Elf64_Sym& symbol = imports.symbols[ELF64_R_SYM(slot.r_info)];
      const auto* name =
          std::ranges::find(watched, std::string_view(imports.names + symbol.st_name));
      const auto index = static_cast<std::size_t>(name - watched.begin());
      if (name == watched.end() || originals.at(index) == nullptr) continue;
      store(imports, imports.base + slot.r_offset, replacements.at(index));
    }
  }
  return 0;
}

/// A program that is not position-independent, and takes a function's address, stands in for that
/// function with a stub of its own. The stub goes through the very slot that is replaced here.
bool is_stub(void* function) {
  Dl_info where{};
  void* symbol = nullptr;
  return dladdr1(function, &where, &symbol, RTLD_DL_SYMENT) != 0 && symbol != nullptr &&
         static_cast<const Elf64_Sym*>(symbol)->st_shndx == SHN_UNDEF;
}

}  // namespace

bool watch_host_calls() {
  if (slot_kinds.empty()) return false;
  std::ranges::transform(watched, originals.begin(), [](const char* name) {
    void* const function = dlsym(RTLD_DEFAULT, name);
    return function != nullptr && !is_stub(function) ? function : nullptr;
  });
  if (originals.front() == nullptr) return false;
  dl_iterate_phdr(redirect_imports, nullptr);
  return true;
}

std::uint64_t watched_calls() { return call_count; }

}  // namespace profiler
