
TEST_CASE("an OffsetView converts to a View, whose indices begin at 0") {
  const Kokkos::Experimental::OffsetView<int*, Kokkos::HostSpace> shifted("shifted", {-2, 2});
  shifted(-2) = 7;
  const Kokkos::View<const int*, Kokkos::HostSpace> read_only = shifted;
  Kokkos::View<int*, Kokkos::HostSpace> plain(shifted);
  plain = shifted;
  CHECK((read_only(0) == 7 && plain.data() == shifted.data() && plain.use_count() == 3));
  static_assert(
      !std::is_constructible_v<Kokkos::View<int**, Kokkos::HostSpace>, decltype(shifted)>);
}
