// The record is a folder with a link to each witness, so that writers need no lock.
#include "store/users.hpp"

#include "base/digest.hpp"

namespace kokkosctl {

void add_user(const fs::path& product, const fs::path& witness) {
  std::error_code known_or_read_only;
  const fs::path folder = users_folder(product);
  fs::create_directory(folder, known_or_read_only);
  fs::create_symlink(witness, folder / digest(witness.string()), known_or_read_only);
}

std::vector<fs::path> users_of(const fs::path& product) {
  std::vector<fs::path> users;
  for (const auto& link : list_folder(users_folder(product))) {
    std::error_code failure;
    const fs::path witness = fs::read_symlink(link, failure);
    const fs::file_status status = fs::status(witness, failure);
    if (status.type() == fs::file_type::not_found) continue;
    if (fs::is_directory(status)) {
      users.push_back(witness);
    } else if (access(witness.c_str(), R_OK) != 0 ||  // another person's: assume the safe answer
               contains(split(read_file(witness), '\n'), product.string())) {
      users.push_back(witness.parent_path());
    }
  }
  std::sort(users.begin(), users.end());
  return users;
}

fs::path users_folder(const fs::path& product) { return product.parent_path().string() + ".users"; }

}  // namespace kokkosctl
