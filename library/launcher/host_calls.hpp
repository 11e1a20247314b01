// Finds the calls that a kernel makes to functions without KOKKOS_FUNCTION. Nothing here touches
// the system.
//
// nvcc compiles such a call as one through a null pointer, and then drops all code that leads to
// it. It warns, but just the same of the many harmless calls in code that only the host runs. So a
// file with that warning is compiled again, to PTX that is not optimised. There each null call gets
// a number, and those numbers that survive into machine code are of calls that a kernel can reach.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <sstream>

#include "arguments.hpp"

namespace kokkosctl::launcher {

inline bool warns_of_host_call(const std::string& errors) {
  return errors.find("#20011-D") != std::string::npos ||
         errors.find("#20014-D") != std::string::npos;
}

// `compile` runs from nvcc's own name on. The result is for the first of its GPUs.
inline Words to_plain_ptx(const Words& compile, const std::string& ptx) {
  Words words;
  std::string target;
  for (const Argument& argument : parse(compile.begin() + 1, compile.end())) {
    const std::string_view name = name_of(argument.word);
    if (is_listed(name, "gencode generate-code arch gpu-architecture code gpu-code")) {
      const std::string value = argument.given_value();
      const std::size_t at = value.find("compute_");
      if (target.empty() && at != std::string::npos)
        target = value.substr(at, value.find(',', at) - at);
    } else if (!is_one_of(name, {"-c", "-dc", "-o", "-MD", "-MMD", "-MP", "-MF", "-MT", "-G"})) {
      append(words, argument);
    }
  }
  words.insert(words.begin(), compile.front());
  words.insert(words.end(), {"-w", "-Xcicc", "-O0", "-lineinfo", "-ptx", "-o", ptx});
  if (!target.empty()) words.push_back("-arch=" + target);
  return words;
}

// No real code is likely to hold one of the numbers from here on.
inline constexpr std::uint32_t first_mark = 0x6B0C7A00;

struct MarkedPtx {
  std::string text;
  std::string target;  // "sm_90"
  Words places;        // "FILE:LINE" for each mark
};

// Puts a store of its mark in front of each call through a register that was set to 0.
inline MarkedPtx mark_null_calls(const std::string& ptx) {
  MarkedPtx marked;
  std::map<std::string, std::string> files;
  std::vector<std::pair<std::string, std::string>> places;
  std::pair<std::string, std::string> place;
  std::set<std::string> zeros;
  std::size_t call_at = std::string::npos;  // of a call whose target is on a later line
  std::istringstream lines(ptx);
  for (std::string line; std::getline(lines, line); marked.text += line + "\n") {
    std::string first, second, third;
    std::istringstream(line) >> first >> second >> third;
    if (first == ".target") marked.target = second.substr(0, second.find(','));
    if (first == ".loc") place = {second, third};
    if (first == ".file")
      files[second] = line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1);
    if (first == "}" && line == "}") zeros.clear();
    if (first.starts_with("mov.") && third == "0;")
      zeros.insert(second);
    else
      zeros.erase(second);
    if (call_at != std::string::npos && zeros.contains(first)) {
      const std::string mark = std::to_string(first_mark + places.size());
      marked.text.insert(call_at, "st.volatile.global.u32 [" + first.substr(0, first.size() - 1) +
                                      "], " + mark + ";\n");
      places.push_back(place);
    }
    call_at = first == "call" ? marked.text.size() : std::string::npos;
  }
  for (const auto& [file, number] : places) marked.places.push_back(files[file] + ":" + number);
  return marked;
}

// Only where the code is not relocatable does nvcc look across calls for what is never run.
inline Words to_machine_code(const Words& compile, const MarkedPtx& marked, const std::string& ptx,
                             const std::string& code) {
  Words words{compile.front(), "-arch=" + marked.target, "-cubin", ptx, "-o", code};
  if (std::any_of(compile.begin(), compile.end(),
                  [](const auto& word) { return is_one_of(word, {"-rdc=true", "-dc"}); }))
    words.emplace_back("-rdc=true");
  return words;
}

// The places of the marks that are in the machine code.
inline std::set<std::string> reached_places(const MarkedPtx& marked, const std::string& code) {
  std::set<std::string> reached;
  for (std::size_t n = 0; n < marked.places.size(); ++n) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8)
      bytes += static_cast<char>((first_mark + n) >> shift);
    if (code.find(bytes) != std::string::npos) reached.insert(marked.places[n]);
  }
  return reached;
}

}  // namespace kokkosctl::launcher
