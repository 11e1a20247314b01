// vector: a DualView of rank 1 with room to grow, and the interface of std::vector on the host.
// A member that changes the elements first brings the host up to date, and then marks it modified.
#pragma once

#include <kokkos/containers/dual_view.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace Kokkos {

// A growable array with a host and a device side. Call sync_device() before a kernel reads d_view.
template <class Scalar, class Space = void>
class vector : public DualView<Scalar*, LayoutLeft, Space> {
  using Sides = DualView<Scalar*, LayoutLeft, Space>;

 public:
  using value_type = Scalar;
  using pointer = Scalar*;
  using const_pointer = const Scalar*;
  using reference = Scalar&;
  using const_reference = const Scalar&;
  using iterator = Scalar*;
  using const_iterator = const Scalar*;
  using size_type = std::size_t;

  vector() = default;
  vector(size_type count, Scalar value = Scalar()) { assign(count, value); }

  // Elements, on the host. These neither synchronise nor mark.

  KOKKOS_FUNCTION reference operator()(size_type i) const { return this->h_view(i); }
  KOKKOS_FUNCTION reference operator[](size_type i) const { return this->h_view(i); }
  pointer data() const { return this->h_view.data(); }
  iterator begin() const { return data(); }
  iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reference front() { return (*this)[0]; }
  reference back() { return (*this)[size_ - 1]; }
  const_reference front() const { return (*this)[0]; }
  const_reference back() const { return (*this)[size_ - 1]; }

  bool is_sorted() const { return std::is_sorted(begin(), end()); }
  iterator find(const Scalar& value) const { return std::find(begin(), end(), value); }

  // The first index in [first, last) whose element is not less than `value`, or else the final one.
  size_type lower_bound(size_type first, size_type last, const Scalar& value) const {
    last = std::min(last, size_);
    if (first >= last) return first;
    const iterator found = std::lower_bound(begin() + first, begin() + last - 1, value);
    return static_cast<size_type>(found - begin());
  }

  // Size.

  KOKKOS_FUNCTION size_type size() const { return size_; }
  KOKKOS_FUNCTION bool empty() const { return size_ == 0; }
  size_type max_size() const { return PTRDIFF_MAX / sizeof(Scalar); }

  // The share of extra room that an allocation gets: 0.1 at first.
  void set_overallocation(float extra) { extra_ = std::max(extra, 0.0F); }

  // Makes room for that many elements, and leaves the size alone.
  void reserve(size_type count) {
    if (count <= this->span() && this->is_allocated()) return;
    if (!this->is_allocated()) {
      static_cast<Sides&>(*this) = Sides("Vector", count);
    } else {
      on_host();
      Sides::resize(count);
    }
  }

  // Keeps the elements, and value-initialises any new ones.
  void resize(size_type count) {
    if (count > size_) {
      const size_type added = count - size_;
      std::generate_n(open_gap(end(), added), added, [] { return Scalar(); });
    }
    size_ = count;
  }
  // Unlike that of std::vector, this sets every element, as the Kokkos reference says.
  void resize(size_type count, Scalar value) { assign(count, value); }

  // Leaves both sides up to date.
  void assign(size_type count, Scalar value) {
    make_room(count);
    size_ = count;
    const pair<size_type, size_type> used(0, count);
    Kokkos::deep_copy(Kokkos::subview(this->h_view, used), value);
    if (this->d_view.data() != data())
      Kokkos::deep_copy(Kokkos::subview(this->d_view, used), value);
    this->clear_sync_state();
  }

  void push_back(Scalar value) { insert(end(), 1, value); }
  void pop_back() { size_ -= empty() ? 0 : 1; }
  void clear() { size_ = 0; }

  iterator insert(const_iterator at, Scalar value) { return insert(at, 1, value); }
  iterator insert(const_iterator at, size_type count, Scalar value) {
    const iterator gap = open_gap(at, count);
    std::fill_n(gap, count, value);
    return gap;
  }
  template <class Iterator>
    requires(!std::is_integral_v<Iterator>)
  iterator insert(const_iterator at, Iterator first, Iterator last) {
    on_host();
    const std::vector<Scalar> values(first, last);  // they may be our own, which are about to move
    const iterator gap = open_gap(at, values.size());
    std::copy(values.begin(), values.end(), gap);
    return gap;
  }

  // The sides.

  // Each copies, whatever is marked, and clears the marks.
  void device_to_host() const {
    Kokkos::deep_copy(this->h_view, this->d_view);
    this->clear_sync_state();
  }
  void host_to_device() const {
    Kokkos::deep_copy(this->d_view, this->h_view);
    this->clear_sync_state();
  }

  // Each brings its side up to date, and marks it as the one that is being changed.
  void on_host() const {
    this->sync_host();
    this->modify_host();
  }
  void on_device() const {
    this->sync_device();
    this->modify_device();
  }

 private:
  void make_room(size_type count) {
    if (count > this->span() || !this->is_allocated())
      reserve(count + static_cast<size_type>(static_cast<double>(count) * extra_));
  }

  iterator open_gap(const_iterator at, size_type count) {
    if (at < begin() || at > end())
      detail::abort_with("Kokkos::vector::insert: the position is not in this vector.");
    const std::ptrdiff_t position = at - begin();
    make_room(size_ + count);
    on_host();
    if (count > 0) std::move_backward(begin() + position, end(), end() + count);
    size_ += count;
    return begin() + position;
  }

  size_type size_ = 0;
  float extra_ = 0.1F;
};

}  // namespace Kokkos
