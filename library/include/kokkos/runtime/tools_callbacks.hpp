// The KokkosP callbacks, and how a program sets them. Tools that were compiled elsewhere share
// these structures, so their sizes and the order of their members must not change.
#pragma once

#include <cstddef>
#include <cstdint>

// Tools are always given an empty list of these.
struct Kokkos_Profiling_KokkosPDeviceInfo {
  std::size_t deviceID;
};

// What a tool may ask of the library.
struct Kokkos_Tools_ToolSettings {
  bool requires_global_fencing;
  bool reserved[255];
};

// What a tool may call in the library.
struct Kokkos_Tools_ToolProgrammingInterface {
  void (*fence)(std::uint32_t device);
  void (*reserved[31])();
};

// The name of a memory space.
struct Kokkos_Profiling_SpaceHandle {
  char name[64];
};

namespace Kokkos::Tools {

using SpaceHandle = Kokkos_Profiling_SpaceHandle;
using KokkosPDeviceInfo = Kokkos_Profiling_KokkosPDeviceInfo;

namespace Experimental {
using ToolSettings = Kokkos_Tools_ToolSettings;
using ToolProgrammingInterface = Kokkos_Tools_ToolProgrammingInterface;
}  // namespace Experimental

}  // namespace Kokkos::Tools

namespace Kokkos::detail::callback {

using Plain = void (*)();
using Named = void (*)(const char* name);
using Init = void (*)(int load_order, std::uint64_t version, std::uint32_t device_count,
                      Tools::KokkosPDeviceInfo* devices);
using Arguments = void (*)(int argc, char** argv);
using Help = void (*)(char* program);
using Begin = void (*)(const char* name, std::uint32_t device, std::uint64_t* id);
using End = void (*)(std::uint64_t id);
using Data = void (*)(Tools::SpaceHandle space, const char* label, const void* address,
                      std::uint64_t bytes);
using NewSection = void (*)(const char* name, std::uint32_t* id);
using Section = void (*)(std::uint32_t id);
using Copy = void (*)(Tools::SpaceHandle to_space, const char* to_label, const void* to,
                      Tools::SpaceHandle from_space, const char* from_label, const void* from,
                      std::uint64_t bytes);
using DualView = void (*)(const char* label, const void* address, bool on_device);
using Metadata = void (*)(const char* key, const char* value);
using Interface = void (*)(std::uint32_t function_count,
                           Tools::Experimental::ToolProgrammingInterface functions);
using Settings = void (*)(std::uint32_t setting_count, Tools::Experimental::ToolSettings* settings);

}  // namespace Kokkos::detail::callback

// One row per callback: its type, its member of EventSet, the X of its set_X_callback, and the X of
// the kokkosp_X that a tool library exports.
// clang-format off
#define KOKKOSCTL_TOOL_CALLBACKS(ROW)                                                        \
  ROW(Init,       init,                    init,                    init_library)            \
  ROW(Plain,      finalize,                finalize,                finalize_library)        \
  ROW(Arguments,  parse_args,              parse_args,              parse_args)              \
  ROW(Help,       print_help,              print_help,              print_help)              \
  ROW(Begin,      begin_parallel_for,      begin_parallel_for,      begin_parallel_for)      \
  ROW(End,        end_parallel_for,        end_parallel_for,        end_parallel_for)        \
  ROW(Begin,      begin_parallel_reduce,   begin_parallel_reduce,   begin_parallel_reduce)   \
  ROW(End,        end_parallel_reduce,     end_parallel_reduce,     end_parallel_reduce)     \
  ROW(Begin,      begin_parallel_scan,     begin_parallel_scan,     begin_parallel_scan)     \
  ROW(End,        end_parallel_scan,       end_parallel_scan,       end_parallel_scan)       \
  ROW(Named,      push_region,             push_region,             push_profile_region)     \
  ROW(Plain,      pop_region,              pop_region,              pop_profile_region)      \
  ROW(Data,       allocate_data,           allocate_data,           allocate_data)           \
  ROW(Data,       deallocate_data,         deallocate_data,         deallocate_data)         \
  ROW(NewSection, create_profile_section,  create_profile_section,  create_profile_section)  \
  ROW(Section,    start_profile_section,   start_profile_section,   start_profile_section)   \
  ROW(Section,    stop_profile_section,    stop_profile_section,    stop_profile_section)    \
  ROW(Section,    destroy_profile_section, destroy_profile_section, destroy_profile_section) \
  ROW(Named,      profile_event,           profile_event,           profile_event)           \
  ROW(Copy,       begin_deep_copy,         begin_deep_copy,         begin_deep_copy)         \
  ROW(Plain,      end_deep_copy,           end_deep_copy,           end_deep_copy)           \
  ROW(Begin,      begin_fence,             begin_fence,             begin_fence)             \
  ROW(End,        end_fence,               end_fence,               end_fence)               \
  ROW(DualView,   sync_dual_view,          dual_view_sync,          dual_view_sync)          \
  ROW(DualView,   modify_dual_view,        dual_view_modify,        dual_view_modify)        \
  ROW(Metadata,   declare_metadata,        declare_metadata,        declare_metadata)        \
  ROW(Interface,  provide_tool_programming_interface, provide_tool_programming_interface,    \
                  provide_tool_programming_interface)                                        \
  ROW(Settings,   request_tool_settings,   request_tool_settings,   request_tool_settings)
// clang-format on

namespace Kokkos::Tools::Experimental {

struct EventSet {
#define KOKKOSCTL_MEMBER(TYPE, MEMBER, SETTER, SYMBOL) detail::callback::TYPE MEMBER;
  KOKKOSCTL_TOOL_CALLBACKS(KOKKOSCTL_MEMBER)
#undef KOKKOSCTL_MEMBER
  void (*reserved[247])();  // includes the tuning callbacks, which are never called
};

// None of these may be called while another thread is using the library.
EventSet get_callbacks();
void set_callbacks(const EventSet& callbacks);

// pause_tools puts the callbacks aside, and resume_tools brings them back.
void pause_tools();
void resume_tools();

#define KOKKOSCTL_SETTER(TYPE, MEMBER, SETTER, SYMBOL) \
  void set_##SETTER##_callback(detail::callback::TYPE callback);
KOKKOSCTL_TOOL_CALLBACKS(KOKKOSCTL_SETTER)
#undef KOKKOSCTL_SETTER

}  // namespace Kokkos::Tools::Experimental
