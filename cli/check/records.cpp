// Splits the files into records and fields.
#include "check/records.hpp"

#include <fstream>

namespace kokkosctl {

std::string CheckRecord::operator[](const std::string& key) const {
  const auto found = fields.find(key);
  return found != fields.end() ? found->second : "";
}

std::vector<CheckRecord> read_records(const fs::path& folder) {
  std::vector<CheckRecord> records;
  for (const fs::path& file : list_folder(folder)) {
    std::ifstream input(file);
    CheckRecord record;
    for (std::string field; std::getline(input, field, '\0');) {
      const std::string key = field.substr(0, field.find('='));
      const std::string value = field.substr(std::min(key.size() + 1, field.size()));
      if (field.empty()) {
        records.push_back(std::exchange(record, {}));
      } else if (key == "place") {
        record.places.push_back({value});
      } else if (key != "frame") {
        record.fields[key] = value;
      } else if (const auto offset = leading_number(value); offset && !record.places.empty()) {
        record.places.back().stack.push_back({value.substr(value.find(' ') + 1), *offset});
      }
    }
  }
  return records;
}

}  // namespace kokkosctl
