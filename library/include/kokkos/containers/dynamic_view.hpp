// DynamicView: an array of rank 1 that the host grows and shrinks, in chunks, without moving the
// elements. All copies see the change.
#pragma once

#include <kokkos/containers/chunk_table.hpp>
#include <kokkos/containers/view_like.hpp>
#include <kokkos/parallel/elements.hpp>
#include <kokkos/view/subview.hpp>

#include <cstddef>
#include <string>
#include <type_traits>

namespace Kokkos {
namespace Experimental {

// An array of rank 1 whose elements stay in place when the host changes its size.
//
//   Kokkos::Experimental::DynamicView<double*> list("list", chunk_size, max_extent);
//   list.resize_serial(n);
template <class DataType, class... Properties>
class DynamicView : public ViewTraits<DataType, Properties...>,
                    public detail::ShapeShorthands<DynamicView<DataType, Properties...>> {
 public:
  using traits = ViewTraits<DataType, Properties...>;

 private:
  using T = typename traits::value_type;
  using Place = typename traits::device_type;
  using Element = View<T, Place, typename traits::memory_traits>;

  static_assert(traits::rank == 1 && traits::rank_dynamic == 1,
                "A DynamicView has one dimension, as in DynamicView<double*>.");
  static_assert(detail::PlainView<traits>,
                "A DynamicView takes only the built-in layouts and accessors.");
  static_assert(std::is_trivially_destructible_v<T>,
                "A DynamicView needs elements that have no destructor.");

 public:
  using pointer_type = T*;
  using reference_type = typename Element::reference_type;
  static constexpr bool reference_type_is_lvalue_reference =
      Element::reference_type_is_lvalue_reference;

  using array_type = DynamicView<DataType, Place>;
  using uniform_type = array_type;
  using const_type = DynamicView<typename traits::const_data_type, Place>;
  using non_const_type = DynamicView<typename traits::non_const_data_type, Place>;
  using host_mirror_type =
      DynamicView<typename traits::non_const_data_type, typename traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  static constexpr detail::RankConstant<1> rank{};
  static constexpr detail::RankConstant<1> Rank{};

  DynamicView() = default;

  // It starts empty. The chunk size is raised to a power of two, and the limit to whole chunks.
  DynamicView(detail::Label name, std::size_t min_chunk_size, std::size_t max_extent)
      : chunks_(request(view_alloc(), name.c_str()), min_chunk_size, max_extent) {}

  template <detail::AnyViewOptions Options>
  DynamicView(const Options& options, std::size_t min_chunk_size, std::size_t max_extent)
      : chunks_(request(options, detail::label_option(options)), min_chunk_size, max_extent) {}

  template <class... Other>
    requires detail::Assignable<traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION DynamicView(const DynamicView<Other...>& other) : chunks_(other.chunks_) {}

  // Changes the size, for all copies, after waiting for all work. Call it outside kernels. The
  // elements that remain keep their addresses, and new ones are value-initialised.
  void resize_serial(std::size_t elements) { resize_with(view_alloc(), elements); }

  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION detail::ReferenceOf<Element> operator()(Index index) const {
    if constexpr (detail::check_bounds) chunks_.check(static_cast<std::size_t>(index));
    return Element(chunks_.template address<T>(static_cast<std::size_t>(index)))();
  }

  KOKKOS_FUNCTION std::size_t size() const noexcept { return chunks_.size(); }
  KOKKOS_FUNCTION std::size_t extent(std::size_t r) const { return r == 0 ? size() : 1; }
  KOKKOS_FUNCTION std::size_t chunk_size() const noexcept { return chunks_.chunk_size(); }
  // The size, rounded up to whole chunks.
  KOKKOS_FUNCTION std::size_t allocation_extent() const noexcept {
    return (size() + chunk_size() - 1) / chunk_size() * chunk_size();
  }

  KOKKOS_FUNCTION bool is_allocated() const { return size() > 0; }
  std::string label() const { return chunks_.label(); }
  KOKKOS_FUNCTION int use_count() const {
    KOKKOS_IF_ON_HOST((return chunks_.use_count();))
    KOKKOS_IF_ON_DEVICE((return 0;))
  }

  // The elements are not in one block of memory, so these give null, 0 and false.
  KOKKOS_FUNCTION constexpr pointer_type data() const { return nullptr; }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return 0; }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return false; }
  KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t /*r*/) const { return 0; }

 private:
  template <class, class...>
  friend class DynamicView;
  template <class>
  friend struct detail::ArrayOps;

  template <class Options>
  static detail::ArrayRequest request(const Options& options, const char* name) {
    return {name,
            traits::memory_space::memory,
            sizeof(T),
            alignof(T),
            !detail::has_option<Options, detail::WithoutInitializing_t>,
            detail::order_of<typename traits::execution_space>(options)};
  }

  template <class Options>
  void resize_with(const Options& options, std::size_t elements) {
    using Stored = std::remove_const_t<T>;
    [[maybe_unused]] std::size_t next = size();
    chunks_.resize(detail::order_of<typename traits::execution_space>(options), elements);
    if constexpr (std::is_default_constructible_v<Stored> && !detail::needs_no_lifetime<Stored>) {
      while (chunks_.initialises() && next < elements) {
        const detail::ChunkTable::Run run = chunks_.run_from(next);
        detail::construct_elements<Stored, Place>(options, detail::Tracker(),
                                                  static_cast<Stored*>(run.first), run.count);
        next += run.count;
      }
    }
  }

  detail::ChunkTable chunks_;
};

}  // namespace Experimental

template <class T>
inline constexpr bool is_dynamic_view_v = false;
template <class... Arguments>
inline constexpr bool is_dynamic_view_v<Experimental::DynamicView<Arguments...>> = true;
template <class T>
inline constexpr bool is_dynamic_view_v<const T> = is_dynamic_view_v<T>;
template <class T>
struct is_dynamic_view : std::bool_constant<is_dynamic_view_v<T>> {};

namespace detail {

template <class Data, class... Properties>
struct ArrayOps<Experimental::DynamicView<Data, Properties...>> {
  using Self = Experimental::DynamicView<Data, Properties...>;
  using Traits = ViewTraits<Data, Properties...>;

  template <class MemorySpace>
  using In = Experimental::DynamicView<typename Traits::non_const_data_type, MemorySpace>;

  template <class Mirror, class Options>
  static Mirror allocate(const Options& options, const Self& source, const char* name) {
    const std::string label = *name != '\0' ? std::string(name) : source.label() + "_mirror";
    const ArrayRequest request = Mirror::request(options, label.c_str());
    Mirror mirror;
    mirror.chunks_ = ChunkTable(request, source.chunk_size(), source.chunks_.most_elements());
    mirror.resize_with(options, source.size());
    return mirror;
  }

  // Copies the elements that both have, a run at a time.
  template <class To, class From, class... Instance>
  static void copy(const To& to, const From& from, const Instance&... instance) {
    std::size_t done = 0;
    do {
      const auto target = run_from(to, done);
      const auto source = run_from(from, done);
      const pair<std::size_t, std::size_t> common(
          0, target.size() < source.size() ? target.size() : source.size());
      Kokkos::deep_copy(instance..., Kokkos::subview(target, common),
                        Kokkos::subview(source, common));
      done += common.second;
    } while (done < to.size() && done < from.size());
  }

  template <class... Instance>
  static void fill(const Self& to, typename Traits::const_value_type& value,
                   const Instance&... instance) {
    std::size_t done = 0;
    do {
      const auto run = run_from(to, done);
      Kokkos::deep_copy(instance..., run, value);
      done += run.size();
    } while (done < to.size());
  }

 private:
  template <class Either>
  static auto run_from(const Either& either, std::size_t index) {
    if constexpr (is_view_v<Either>) {
      return Kokkos::subview(either, Kokkos::make_pair(index, either.size()));
    } else {
      const ChunkTable::Run run = either.chunks_.run_from(index);
      return View<typename Either::data_type, typename Either::device_type>(
          static_cast<typename Either::pointer_type>(run.first), run.count);
    }
  }
};

}  // namespace detail
}  // namespace Kokkos
