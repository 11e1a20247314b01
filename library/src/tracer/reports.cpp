// Keeps reports from repeating, and looks up addresses in the loaded program.
#include "tracer/reports.hpp"

#include "tracer/launch.hpp"

#include <link.h>

#include <array>
#include <functional>
#include <set>

namespace Kokkos::detail::tracer {
namespace {

using Header = ElfW(Phdr);

std::vector<Span> segments(bool (*is_wanted)(const Header&)) {
  struct Search {
    bool (*is_wanted)(const Header&);
    std::vector<Span> found;
  } search{is_wanted, {}};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* context) {
        auto& [wanted, found] = *static_cast<Search*>(context);
        for (int n = 0; n < module->dlpi_phnum; ++n) {
          const Header& header = module->dlpi_phdr[n];
          if (wanted(header)) found.push_back({module->dlpi_addr + header.p_vaddr, header.p_memsz});
        }
        return 0;
      },
      &search);
  return search.found;
}

}  // namespace

bool is_news(const char* kind, const Region* region, const void* site, std::uint64_t detail) {
  struct Seen : std::set<std::array<std::uint64_t, 5>> {};
  const std::hash<std::string_view> hash;
  return lasting<Seen>()
      .insert({address_of(site), detail, hash(kind), region ? hash(region->label) : 0,
               self.launch ? self.launch->name_hash : 0})
      .second;
}

checked::Finding finding_at(const char* kind, const Region& region, Address at) {
  return {kind, "", "", region.label, region.index_at(at), self.launch ? self.launch->name : ""};
}

checked::Place place_of(const Access& access) {
  return {role_of(access.use), checked::current_stack(access.site)};
}

void submit_with(checked::Finding finding, const Access& access, std::string problem,
                 std::string fix) {
  finding.problem = std::move(problem);
  finding.fix = std::move(fix);
  finding.places.insert(finding.places.begin(), place_of(access));
  checked::submit(finding);
}

std::string subject() {
  if (!self.launch) return "The host";
  return self.launch->is_copy() ? "A copy" : "A kernel";
}

const void* site_with(Address bits, const void* near) {
  const void* found = nullptr;
  for (const Span& code : segments([](const Header& header) {
         return header.p_type == PT_LOAD && (header.p_flags & PF_X) != 0;
       })) {
    const Address site = code.begin + ((bits - code.begin) & site_mask);
    if (code.holds(site) && (!found || code.holds(address_of(near)))) found = pointer_to(site);
  }
  return found;
}

std::vector<Span> constant_memory() {
  return segments([](const Header& header) {
    return header.p_type == PT_GNU_RELRO ||
           (header.p_type == PT_LOAD && (header.p_flags & PF_W) == 0);
  });
}

}  // namespace Kokkos::detail::tracer
