// Values by name, in the order in which the names first came, as tables and pages show them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace kokkosctl {

template <class Value>
class Groups {
 public:
  /// The value under `name`, added at the end if it is new.
  Value& operator[](const std::string& name) {
    const auto [place, is_new] = places_.try_emplace(name, entries_.size());
    if (is_new) entries_.emplace_back(name, Value{});
    return entries_[place->second].second;
  }

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::map<std::string, std::size_t> places_;
  std::vector<std::pair<std::string, Value>> entries_;
};

/// Puts the largest `measure` first, and keeps the order of equals. Clang rejects the
/// std::stable_sort of GCC 12's library, which calls a deprecated function.
template <class Item, class Measure>
void rank_by(std::vector<Item>& items, const Measure& measure) {
  std::multimap<double, Item, std::greater<>> ranked;
  for (const Item& item : items) ranked.emplace(measure(item), item);
  items.clear();
  for (auto& entry : ranked) items.push_back(std::move(entry.second));
}

}  // namespace kokkosctl
