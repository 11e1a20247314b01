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

template <class Value>
Json or_null(const Value& value) {
  return value == Value() ? Json() : Json(value);
}

Json to_json(const Step& step) {
  return step.kind.empty() ? Json() : Json{{"kind", step.kind}, {"name", step.name}};
}

void add_work(Json& document, const Profile& profile) {
  for (const auto& [kind, kernels] : profile.kernels) {
    for (const auto& [name, kernel] : kernels) {
      add_row(document["kernels"],
              {{"name", name},
               {"kind", kind},
               {"points", or_null(kernel.points)},
               {"most_points", or_null(kernel.most_points)},
               {"back_to_back", kernel.back_to_back}},
              kernel);
    }
  }
  for (const auto& [name, tally] : profile.regions) {
    add_row(document["regions"], {{"name", name}}, tally);
  }
  for (const auto& [place, fence] : profile.fences) {
    add_row(document["fences"],
            {{"name", place.first},
             {"after", to_json(place.second)},
             {"idle", fence.idle},
             {"before_wait", fence.before_wait},
             {"before_launch", fence.before_launch}},
            fence);
  }
}

void add_copies(Json& document, const Profile& profile) {
  for (const auto& [from, tallies] : profile.copies) {
    for (const auto& [to, tally] : tallies) {
      add_row(document["copies"], {{"from", from}, {"to", to}, {"bytes", tally.bytes}}, tally);
    }
  }
  for (const auto& [place, copy] : profile.view_copies) {
    add_row(document["view_copies"],
            {{"from_view", place.from},
             {"to_view", place.to},
             {"from", place.from_space},
             {"to", place.to_space},
             {"after", to_json(place.after)},
             {"bytes", copy.bytes},
             {"aliased", copy.aliased},
             {"compared", copy.compared},
             {"unchanged", copy.unchanged},
             {"wait_seconds", copy.wait_seconds}},
            copy);
  }
}

void add_memory(Json& document, const Profile& profile) {
  for (const auto& [space, holdings] : profile.spaces) {
    document["spaces"].push_back({{"name", space},
                                  {"allocations", holdings.all.allocations},
                                  {"peak_bytes", holdings.all.peak_bytes}});
    for (const auto& [label, view] : holdings.views) {
      document["views"].push_back({{"name", label},
                                   {"space", space},
                                   {"allocations", view.allocations},
                                   {"peak_bytes", view.peak_bytes},
                                   {"remade", view.remade},
                                   {"seconds", view.seconds},
                                   {"wait_seconds", view.wait_seconds}});
    }
  }
  for (const auto& [label, mirror] : profile.shared_mirrors) {
    document["shared_mirrors"].push_back({{"name", label}, {"remade", mirror.remade}});
  }
}

Json to_json(const Profile& profile, const Origin& origin) {
  Json document{{"schema", 1},
                {"rank", origin.rank ? Json(*origin.rank) : Json()},
                {"ranks", origin.ranks ? Json(*origin.ranks) : Json()},
                {"run", or_null(origin.run)},
                {"seconds", profile.seconds},
                {"tool_seconds", profile.tool_seconds},
                {"backend", or_null(profile.backend)},
                {"gpu", or_null(profile.gpu)},
                {"threads", or_null(profile.threads)},
                {"timed_by_events", profile.timed_by_events},
                {"launch_seconds", or_null(profile.launch.queued)},
                {"round_trip_seconds", or_null(profile.launch.round_trip)}};
  if (profile.stream_gbs > 0) {
    const char* const source = profile.gpu.empty() ? "a triad" : "a copy";
    document["stream"] = {{"gbs", profile.stream_gbs},
                          {"source", source + std::string(" measured after the run")}};
  }
  for (const char* list : {"kernels", "regions", "fences", "copies", "view_copies", "spaces",
                           "views", "shared_mirrors"}) {
    document[list] = Json::array();
  }
  add_work(document, profile);
  add_copies(document, profile);
  add_memory(document, profile);
  return document;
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
  for (; first_stream + streams_named_ <= thread; ++streams_named_) {
    begin_event('M', "thread_name", first_stream + streams_named_, 0)
        << R"(,"args":{"name":"GPU stream )" << streams_named_ + 1 << R"("}})";
  }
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
