// What a View with the Atomic trait returns in place of a reference.
#pragma once

#include <kokkos/base/atomics.hpp>

#include <type_traits>

namespace Kokkos::detail {

struct FromAddress {};

// `Kind` changes nothing but the type. pykokkos-base registers the `reference_type` of each kind of
// View as a Python class, and pybind11 refuses a type twice. Indexing gives a reference with no
// `Kind`, so the elements of any two Views can meet in `?:` or a template.
template <class Element, class... Kind>
class AtomicReference {
 public:
  using value_type = std::remove_const_t<Element>;

  KOKKOS_FUNCTION AtomicReference(Element& element) : address_(&element) {}
  KOKKOS_FUNCTION AtomicReference(Element* address, FromAddress) : address_(address) {}
  AtomicReference(const AtomicReference&) = default;
  template <class... Other>
  KOKKOS_FUNCTION explicit(sizeof...(Other) != 0)
      AtomicReference(const AtomicReference<Element, Other...>& other)
      : address_(other.address_) {}

  KOKKOS_FUNCTION value_type load() const {
    return Kokkos::atomic_load(const_cast<value_type*>(address_));
  }
  KOKKOS_FUNCTION void store(const value_type& value) const {
    Kokkos::atomic_store(address_, value);
  }
  KOKKOS_FUNCTION operator value_type() const { return load(); }

  // Assignment writes the element, as it would through a reference.
  // NOLINTBEGIN(bugprone-unhandled-self-assignment)
  KOKKOS_FUNCTION value_type operator=(const value_type& value) const {
    store(value);
    return value;
  }
  KOKKOS_FUNCTION value_type operator=(const AtomicReference& other) const {
    return *this = other.load();
  }
  template <class... Other>
  KOKKOS_FUNCTION value_type operator=(const AtomicReference<Element, Other...>& other) const {
    return *this = other.load();
  }
  // NOLINTEND(bugprone-unhandled-self-assignment)

#define KOKKOSCTL_ATOMIC_ASSIGNMENT(OPERATOR, NAME)                             \
  KOKKOS_FUNCTION value_type operator OPERATOR(const value_type& value) const { \
    return Kokkos::atomic_##NAME##_fetch(address_, value);                      \
  }
  KOKKOSCTL_ATOMIC_ASSIGNMENT(+=, add)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(-=, sub)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(*=, mul)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(/=, div)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(%=, mod)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(&=, and)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(|=, or)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(^=, xor)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(<<=, lshift)
  KOKKOSCTL_ATOMIC_ASSIGNMENT(>>=, rshift)
#undef KOKKOSCTL_ATOMIC_ASSIGNMENT

  KOKKOS_FUNCTION void inc() const { ++*this; }
  KOKKOS_FUNCTION void dec() const { --*this; }
  KOKKOS_FUNCTION value_type operator++() const { return *this += value_type(1); }
  KOKKOS_FUNCTION value_type operator--() const { return *this -= value_type(1); }
  KOKKOS_FUNCTION value_type operator++(int) const {
    return Kokkos::atomic_fetch_add(address_, value_type(1));
  }
  KOKKOS_FUNCTION value_type operator--(int) const {
    return Kokkos::atomic_fetch_sub(address_, value_type(1));
  }

  // The built-in operators reach a number through the conversion above. A class's operators are
  // often templates or members, which a conversion does not reach.
#define KOKKOSCTL_ATOMIC_EXPRESSION(OPERATOR)                        \
  template <class Other>                                             \
    requires std::is_class_v<value_type>                             \
  KOKKOS_FUNCTION auto operator OPERATOR(const Other& other) const { \
    return load() OPERATOR plain(other);                             \
  }
  KOKKOSCTL_ATOMIC_EXPRESSION(+)
  KOKKOSCTL_ATOMIC_EXPRESSION(-)
  KOKKOSCTL_ATOMIC_EXPRESSION(*)
  KOKKOSCTL_ATOMIC_EXPRESSION(/)
#undef KOKKOSCTL_ATOMIC_EXPRESSION

  template <class Other>
    requires std::is_class_v<value_type>
  KOKKOS_FUNCTION bool operator==(const Other& other) const {
    return load() == plain(other);
  }

 private:
  template <class, class...>
  friend class AtomicReference;

  template <class T>
  KOKKOS_FUNCTION static const T& plain(const T& value) {
    return value;  // NOLINT(bugprone-return-const-ref-from-parameter): used in the same expression
  }
  template <class T, class... Other>
  KOKKOS_FUNCTION static auto plain(const AtomicReference<T, Other...>& reference) {
    return reference.load();
  }

  Element* address_;
};

}  // namespace Kokkos::detail
