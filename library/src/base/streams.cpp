// Stream input and output of complex and half values, kept here so that headers need only <iosfwd>.
#include <kokkos/base/complex.hpp>
#include <kokkos/base/half.hpp>

#include <complex>
#include <istream>
#include <ostream>

namespace Kokkos::detail {

template <class T>
std::ostream& write_complex(std::ostream& stream, const complex<T>& z) {
  return stream << std::complex<T>(z.real(), z.imag());
}
template std::ostream& write_complex(std::ostream&, const complex<float>&);
template std::ostream& write_complex(std::ostream&, const complex<double>&);
template std::ostream& write_complex(std::ostream&, const complex<long double>&);

template <class T>
std::istream& read_complex(std::istream& stream, complex<T>& z) {
  if (std::complex<T> read; stream >> read) z = read;
  return stream;
}
template std::istream& read_complex(std::istream&, complex<float>&);
template std::istream& read_complex(std::istream&, complex<double>&);
template std::istream& read_complex(std::istream&, complex<long double>&);

std::ostream& write_half(std::ostream& stream, float value) { return stream << value; }

bool read_half(std::istream& stream, double& value) { return static_cast<bool>(stream >> value); }

}  // namespace Kokkos::detail
