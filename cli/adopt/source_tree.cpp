// Walks through a project.
#include "adopt/source_tree.hpp"

namespace kokkosctl {
namespace {

bool has_file(const fs::path& folder, const char* file) {
  std::error_code unreadable;
  return fs::exists(folder / file, unreadable);
}

bool is_cpp(const fs::path& file) {
  const fs::path name = file.extension() == ".in" ? file.stem() : file;
  return contains(
      split(".c .cc .cpp .cxx .c++ .cu .hip .h .hh .hpp .hxx .cuh .inc .inl .ipp .tpp .tcc", ' '),
      lower(name.extension().string()));
}

void add_submodules(SourceTree& tree, const fs::path& within) {
  std::string path;
  std::string url;
  for (const auto& line : split(read_file_or_nothing(tree.folder / within / ".gitmodules"), '\n')) {
    const std::string value = trim(line.substr(line.find('=') + 1));
    if (line.starts_with('[')) path = url = "";
    if (line.starts_with("path")) path = value;
    if (line.starts_with("url")) url = value;
    if (!path.empty() && leads_to_kokkos(url)) tree.copies.insert(within / path);
  }
}

void add_folder(SourceTree& tree, const fs::path& within) {
  add_submodules(tree, within);
  for (const auto& entry : list_folder(tree.folder / within)) {
    const fs::path path = within / entry.filename();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.')) continue;
    if (fs::is_regular_file(entry, unreadable)) {
      if (is_cpp(path)) tree.sources.push_back(path);
      if (path.filename() == "CMakeLists.txt" || path.extension() == ".cmake") {
        append(tree.calls, read_cmake_calls(tree.folder, path));
      }
    } else if (holds_kokkos_sources(entry)) {
      tree.copies.insert(path);
    } else if (!fs::is_symlink(entry, unreadable) && !has_file(entry, "CMakeCache.txt") &&
               !has_file(entry, "include/Kokkos_Core.hpp")) {
      add_folder(tree, path);
    }
  }
}

}  // namespace

SourceTree read_source_tree(const fs::path& folder) {
  SourceTree tree{folder};
  add_folder(tree, {});
  return tree;
}

bool holds_kokkos_sources(const fs::path& folder) {
  return has_file(folder, "core/src/Kokkos_Core.hpp") ||
         has_file(folder, "library/include/Kokkos_Core.hpp");
}

bool leads_to_kokkos(const std::string& address) {
  const std::string text = lower(address);
  return text.ends_with("/kokkos") || text.ends_with("/kokkos.git") ||
         text.find("/kokkos/kokkos/") != std::string::npos;
}

}  // namespace kokkosctl
