// Writes JSON.
#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <iomanip>
#include <nlohmann/json.hpp>

namespace profiler {
namespace {

using Json = nlohmann::ordered_json;

constexpr double microseconds = 1e6;

/// A label is the program's text, and need not be UTF-8.
std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Leaves out what began but never ended.
void add_row(Json& rows, Json row, const Tally& tally) {
  if (tally.calls == 0) return;
  row.update({{"calls", tally.calls},
              {"seconds", tally.seconds},
              {"min_seconds", tally.shortest},
              {"max_seconds", tally.longest}});
  rows.push_back(row);
}

Json to_json(const Profile& profile, const Origin& origin) {
  Json kernels = Json::array();
  Json regions = Json::array();
  Json copies = Json::array();
  Json spaces = Json::array();
  Json views = Json::array();
  for (const auto& [kind, tallies] : profile.kernels) {
    for (const auto& [name, tally] : tallies) {
      add_row(kernels, {{"name", name}, {"kind", kind}}, tally);
    }
  }
  for (const auto& [name, tally] : profile.regions) add_row(regions, {{"name", name}}, tally);
  for (const auto& [from, tallies] : profile.copies) {
    for (const auto& [to, tally] : tallies) {
      add_row(copies, {{"from", from}, {"to", to}, {"bytes", tally.bytes}}, tally);
    }
  }
  for (const auto& [space, holdings] : profile.spaces) {
    spaces.push_back({{"name", space},
                      {"allocations", holdings.all.allocations},
                      {"peak_bytes", holdings.all.peak_bytes}});
    for (const auto& [label, view] : holdings.views) {
      views.push_back({{"name", label},
                       {"space", space},
                       {"allocations", view.allocations},
                       {"peak_bytes", view.peak_bytes}});
    }
  }
  return {{"schema", 1},
          {"rank", origin.rank ? Json(*origin.rank) : Json()},
          {"ranks", origin.ranks ? Json(*origin.ranks) : Json()},
          {"run", origin.run.empty() ? Json() : Json(origin.run)},
          {"seconds", profile.seconds},
          {"kernels", kernels},
          {"regions", regions},
          {"copies", copies},
          {"spaces", spaces},
          {"views", views}};
}

}  // namespace

bool WholeFile::finish() {
  const std::string draft = path_ + ".part";
  close();
  if (good() && std::rename(draft.c_str(), path_.c_str()) == 0) return true;
  const int cause = errno;
  std::remove(draft.c_str());
  errno = cause;
  return false;
}

bool write_profile(const std::string& path, const Profile& profile, const Origin& origin) {
  WholeFile file(path);
  file << dump(to_json(profile, origin), 2) << '\n';
  return file.finish();
}

TraceFile::TraceFile(const std::string& path, std::optional<int> rank)
    : file_(path), process_(rank.value_or(0) + 1) {  // Perfetto takes process 0 for the kernel's
  const std::string name = rank ? "rank " + std::to_string(*rank) : "Kokkos";
  file_ << std::fixed << std::setprecision(3) << R"({"traceEvents": [)" << '\n'
        << dump({{"ph", "M"},
                 {"name", "process_name"},
                 {"pid", process_},
                 {"args", {{"name", name}}}});
}

void TraceFile::span(std::string_view category, std::string_view name, int thread, double start,
                     double end) {
  if (category == "section") {
    // Sections need not nest, so each gets a track of its own.
    for (const auto& [phase, time] : {std::pair{'b', start}, {'e', end}}) {
      begin_event(phase, name, thread, time) << R"(,"cat":"section","id":)" << dump(name) << '}';
    }
    return;
  }
  begin_event('X', (category == "copy" ? "copy to " : "") + std::string(name), thread, start)
      << R"(,"cat":")" << category << R"(","dur":)" << (end - start) * microseconds << '}';
}

void TraceFile::mark(std::string_view name, int thread, double time) {
  begin_event('i', name, thread, time) << '}';
}

void TraceFile::memory(std::string_view space, std::uint64_t bytes, double time) {
  begin_event('C', space, 0, time) << R"(,"args":{"bytes":)" << bytes << "}}";
}

bool TraceFile::finish() {
  file_ << "\n]}\n";
  return file_.finish();
}

std::ostream& TraceFile::begin_event(char phase, std::string_view name, int thread, double time) {
  return file_ << ",\n"
               << R"({"ph":")" << phase << R"(","name":)" << dump(name) << R"(,"pid":)" << process_
               << R"(,"tid":)" << thread << R"(,"ts":)" << time * microseconds;
}

}  // namespace profiler
