// A tool library that prints what it hears. Like tools built elsewhere, it declares the interface
// for itself and includes none of our headers.
#include <cinttypes>
#include <cstdint>
#include <cstdio>

struct Space {
  char name[64];
};

struct Functions {
  void (*fence)(std::uint32_t device);
  void* reserved[31];
};

extern "C" {

void kokkosp_init_library(int load_order, std::uint64_t version, std::uint32_t, void*) {
  std::printf("init:%d:%" PRIu64 " ", load_order, version);
}

void kokkosp_finalize_library() { std::printf("finalize"); }

void kokkosp_request_tool_settings(std::uint32_t, bool* requires_global_fencing) {
  std::printf("fencing:%d ", *requires_global_fencing);
}

void kokkosp_provide_tool_programming_interface(std::uint32_t, Functions functions) {
  functions.fence(0);
  std::printf("fenced ");
}

void kokkosp_print_help(char*) { std::printf("help "); }

void kokkosp_parse_args(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) std::printf("argument:%s ", argv[i]);
}

void kokkosp_push_profile_region(const char* name) { std::printf("push:%s ", name); }
void kokkosp_pop_profile_region() { std::printf("pop "); }

void kokkosp_begin_parallel_for(const char* name, std::uint32_t, std::uint64_t* id) {
  *id = 42;
  std::printf("for:%s ", name);
}

void kokkosp_end_parallel_for(std::uint64_t id) { std::printf("end:%" PRIu64 " ", id); }

void kokkosp_allocate_data(Space space, const char* label, const void*, std::uint64_t bytes) {
  std::printf("new:%s:%s:%" PRIu64 " ", space.name, label, bytes);
}

void kokkosp_deallocate_data(Space, const char* label, const void*, std::uint64_t) {
  std::printf("delete:%s ", label);
}
}
