// Tells an earlier output from any other file by its contents, and writes to files and streams.
#include "report/outputs.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <map>
#include <optional>

#include "base/resources.hpp"
#include "base/terminal.hpp"
#include "report/profile.hpp"
#include "report/saved.hpp"

namespace kokkosctl {
namespace {

const char* noun_for(OutputKind kind) {
  constexpr std::array nouns{"report", "CSV of results", "page", "profile", "trace"};
  return nouns[static_cast<std::size_t>(kind)];
}

template <class Parse>
bool is_read_by(Parse parse, const fs::path& file) try {
  parse(read_text(file), file);
  return true;
} catch (const UsageError&) {
  return false;
}

/// Nothing for a file that kokkosctl did not write.
std::optional<OutputKind> kind_of(const fs::path& file) {
  std::string start;
  read_blocks(file, [&](std::string_view block) {
    start = block;
    return false;
  });
  std::erase(start, '\r');
  if (start.starts_with(trim(to_csv({})) + "\n")) return OutputKind::csv;
  for (const char* head : {"share/compare/head.html", "share/compare/profile_head.html"}) {
    if (start.starts_with(read_file(resource(head)))) return OutputKind::page;
  }
  if (start.starts_with("{\"traceEvents\": [\n{\"ph\":\"M\"")) return OutputKind::trace;
  if (is_read_by(parse_reports, file)) return OutputKind::report;
  if (is_read_by(parse_profile, file)) return OutputKind::profile;
  return std::nullopt;
}

/// Why `output` may not replace what is in its place, if it may not.
std::optional<std::string> objection_to(const Output& output) {
  const fs::path& file = output.file;
  if (!fs::exists(file)) return std::nullopt;
  if (fs::is_directory(file)) return in_quotes(file) + " is a folder";
  if (access(file.c_str(), R_OK | W_OK) != 0) return cannot("replace", file);
  if (fs::is_empty(file)) return std::nullopt;
  const auto kind = kind_of(file);
  if (kind == output.kind) return std::nullopt;
  if (kind) {
    return fmt::format("{} would replace the {} {}", output.flag, noun_for(*kind), in_quotes(file));
  }
  return fmt::format("{} would replace {}, which is not a {} from kokkosctl", output.flag,
                     in_quotes(file), noun_for(output.kind));
}

/// The descriptor of ours that `file` stands for. To open the file again would lose our position in
/// it, and the shell's >>.
std::optional<int> descriptor_of(const fs::path& file) {
  const fs::path descriptors = resolved("/proc/self/fd");
  if (const fs::path target = behind_links(file); target.parent_path() == descriptors) {
    return leading_number(target.filename().string());
  }
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    std::error_code missing;
    if (fs::equivalent(file, descriptors / std::to_string(standard), missing)) return standard;
  }
  return std::nullopt;
}

Descriptor open_stream(const fs::path& file) {
  const auto own = descriptor_of(file);
  return Descriptor(own ? dup(*own) : open(file.c_str(), O_WRONLY | O_CLOEXEC));
}

void add_to_stream(const Descriptor& stream, const fs::path& file, std::string_view contents) {
  if (!stream.is_open() || !write_all(stream, contents)) throw Error(cannot("write", file));
}

/// Calls `save` with the output's name, or with a free one beside it if that is taken.
bool save_output(const Output& output, const std::function<void(const fs::path&)>& save) {
  const auto objection = objection_to(output);
  const fs::path file = objection ? claim_free_name(output.file) : output.file;
  save(file);
  print_status("Wrote", file.string());
  if (objection) {
    print_error(*objection, fmt::format("It appeared during the run, so the {} is in {}.",
                                        noun_for(output.kind), in_quotes(file)));
  }
  return !objection;
}

}  // namespace

bool Output::is_stream() const { return descriptor_of(file) || fs::is_other(file); }

void Output::require_usable() const {
  const std::string hint = fmt::format("Give {} another file.", flag);
  if (fs::is_directory(file) || !file.has_filename()) {
    throw UsageError(in_quotes(file) + " is a folder",
                     fmt::format("Give {} the name of a file.", flag));
  }
  if (const auto own = descriptor_of(file)) {
    const int mode = fcntl(*own, F_GETFL);
    if (mode >= 0 && (mode & O_ACCMODE) != O_RDONLY) return;
    throw UsageError(in_quotes(file) + " is not open for writing", hint);
  }
  if (is_stream()) return;
  require_writable_folder(behind_links(file).parent_path());
  if (const auto objection = objection_to(*this)) throw UsageError(*objection, hint);
}

bool Output::write(std::string_view contents) const {
  if (!is_stream()) {
    return save_output(*this, [&](const fs::path& name) { save_file(name, contents); });
  }
  add_to_stream(open_stream(file), file, contents);
  return true;
}

bool Output::take(const fs::path& made) const {
  if (!is_stream()) return save_output(*this, [&](const fs::path& name) { move_file(made, name); });
  const Descriptor stream = open_stream(file);
  read_blocks(made, [&](std::string_view block) {
    add_to_stream(stream, file, block);
    return true;
  });
  return true;
}

void require_usable_outputs(const std::vector<Output>& outputs) {
  std::map<fs::path, std::string> flags;
  for (const Output& output : outputs) {
    if (output.file.empty()) continue;
    output.require_usable();
    if (output.is_stream()) continue;
    const auto [earlier, is_new] = flags.emplace(behind_links(output.file), output.flag);
    if (is_new) continue;
    throw UsageError(fmt::format("{} and {} name the same file", earlier->second, output.flag),
                     "Give each its own.");
  }
}

}  // namespace kokkosctl
