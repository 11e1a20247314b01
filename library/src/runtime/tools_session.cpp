// Keeps the callbacks, loads them from a tool library, and starts and stops the tool.
#include "runtime/tools_session.hpp"

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/hooks.hpp>
#include <kokkos/runtime/instance.hpp>

#include "runtime/tool_link.hpp"

#include <dlfcn.h>

#include <cstdio>
#include <sstream>
#include <vector>

namespace Kokkos::detail {

bool hooks::active = false;

namespace tool {

using Tools::Experimental::EventSet;

// Nothing here has a destructor: finalize may run from atexit, after destructors have begun.
constinit EventSet callbacks{};

namespace {

// Tools compare this date with that of the KokkosP interface that they were written for.
constexpr std::uint64_t interface_version = 20240906;

constinit EventSet paused{};
bool fences_required = true;

void wait_for_tool() {
  if (!hooks::Muted::here()) wait_for_all();
}

bool any_is_set(const EventSet& events) {
#define KOKKOSCTL_OR(TYPE, MEMBER, SETTER, SYMBOL) || events.MEMBER != nullptr
  return false KOKKOSCTL_TOOL_CALLBACKS(KOKKOSCTL_OR);
#undef KOKKOSCTL_OR
}

// Callbacks that the program has set stay, unless the library has its own.
EventSet with_callbacks_of(void* library, EventSet events) {
#define KOKKOSCTL_FIND(TYPE, MEMBER, SETTER, SYMBOL)    \
  if (void* found = dlsym(library, "kokkosp_" #SYMBOL)) \
    events.MEMBER = reinterpret_cast<callback::TYPE>(found);
  KOKKOSCTL_TOOL_CALLBACKS(KOKKOSCTL_FIND)
#undef KOKKOSCTL_FIND
  return events;
}

void pass_arguments(const std::string& program, const std::string& text) {
  struct Arguments {
    std::vector<std::string> words;
    std::vector<char*> argv;
  };
  // Like those of main, they last to the end: the tool may keep the pointers.
  static auto* const arguments = new Arguments;
  std::istringstream in(text);
  arguments->words = {program};
  for (std::string word; in >> word;) arguments->words.push_back(word);
  for (std::string& word : arguments->words) arguments->argv.push_back(word.data());
  arguments->argv.push_back(nullptr);
  callbacks.parse_args(static_cast<int>(arguments->words.size()), arguments->argv.data());
}

}  // namespace

void load(const InitializationSettings& settings) {
  // In a list separated by ';', it is for each tool to load the next.
  const std::string list = settings.get_tools_libs();
  const std::string path = list.substr(0, list.find(';'));
  if (path.empty()) return;
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (!library)
    throw_error(
        "the tool library %s cannot be loaded (%s). Give its full path in KOKKOS_TOOLS_LIBS or "
        "--kokkos-tools-libs, or unset that to run without a tool.",
        path.c_str(), dlerror());
  if (!any_is_set(with_callbacks_of(library, {})))
    warn("%s is not a Kokkos tool: it exports no kokkosp_ function that is called here.",
         path.c_str());
  Tools::Experimental::set_callbacks(with_callbacks_of(library, callbacks));
  if (void* connect = dlsym(library, extension::connect_symbol))
    link(reinterpret_cast<extension::Connect>(connect));
}

void start(const InitializationSettings& settings, const std::string& program) {
  call(callbacks.init, 0, interface_version, 0U, nullptr);

  Tools::Experimental::ToolSettings requested{true, {}};
  call(callbacks.request_tool_settings, 1U, &requested);
  fences_required = requested.requires_global_fencing;

  const Tools::Experimental::ToolProgrammingInterface functions{
      [](std::uint32_t) { wait_for_tool(); }, {}};
  call(callbacks.provide_tool_programming_interface, 1U, functions);

  if (callbacks.parse_args && !settings.get_tools_help())
    pass_arguments(program, settings.get_tools_args());
}

void print_help(std::string program) {
  if (callbacks.print_help)
    callbacks.print_help(program.data());
  else
    std::puts(hooks::active ? "The tool has no help to print."
                            : "No tool is loaded. Name one with --kokkos-tools-libs=FILE.");
}

// The library stays loaded, because it may have left threads or exit handlers behind.
void stop() {
  if (hooks::active) wait_for_all();
  // A tool that is still paused has results to write all the same.
  call(callbacks.finalize ? callbacks.finalize : paused.finalize);
  paused = {};
  if (linked) unlink();
  Tools::Experimental::set_callbacks({});
}

void fence_if_required() {
  if (fences_required) wait_for_tool();
}

}  // namespace tool
}  // namespace Kokkos::detail

namespace Kokkos::Tools::Experimental {

EventSet get_callbacks() { return detail::tool::callbacks; }

void set_callbacks(const EventSet& callbacks) {
  if (detail::tool::linked) detail::tool::linked->interrupted();
  detail::tool::callbacks = callbacks;
  detail::hooks::active = detail::tool::any_is_set(callbacks);
}

// A second pause, or a second resume, must not lose the tool.
void pause_tools() {
  if (!detail::hooks::active) return;
  detail::tool::paused = get_callbacks();
  set_callbacks({});
}

void resume_tools() {
  if (!detail::tool::any_is_set(detail::tool::paused)) return;
  set_callbacks(detail::tool::paused);
  detail::tool::paused = {};
}

#define KOKKOSCTL_SETTER(TYPE, MEMBER, SETTER, SYMBOL)            \
  void set_##SETTER##_callback(detail::callback::TYPE callback) { \
    EventSet events = get_callbacks();                            \
    events.MEMBER = callback;                                     \
    set_callbacks(events);                                        \
  }
KOKKOSCTL_TOOL_CALLBACKS(KOKKOSCTL_SETTER)
#undef KOKKOSCTL_SETTER

}  // namespace Kokkos::Tools::Experimental
