// Writes and parses the header of a .npy file, such as
//   {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }
#include "io/npy_header.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

namespace Kokkos::detail::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

// Far more than any array that a View can hold needs, and a bound on what a damaged length costs.
constexpr std::size_t longest_header = 1 << 20;

// Takes a number from the front of `text`.
std::optional<std::size_t> take_number(std::string_view& text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return {};
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

// Other programs than NumPy write these too, so keys may come in any order, with either quote.
class DictionaryParser {
 public:
  DictionaryParser(const InputFile& file, std::string_view text) : file_(file), rest_(text) {}

  NpyHeader parse() {
    NpyHeader header{{Kind::raw, 0}, {}, false};
    bool has_type = false, has_order = false, has_shape = false;
    expect("{");
    while (!accept("}")) {
      const std::string_view key = quoted();
      expect(":");
      if (key == "descr" && !std::exchange(has_type, true))
        parse_type(header);
      else if (key == "fortran_order" && !std::exchange(has_order, true))
        header.fortran_order = truth();
      else if (key == "shape" && !std::exchange(has_shape, true))
        header.shape = extents();
      else
        damaged("each of descr, fortran_order and shape once");
      if (!comes("}")) expect(",");
    }
    if (!has_type || !has_order || !has_shape) damaged("descr, fortran_order and shape");
    skip_blanks();
    if (!rest_.empty()) damaged("nothing after the dictionary");
    return header;
  }

 private:
  [[noreturn]] void damaged(const std::string& expected) const {
    file_.refuse("its header is damaged: expected " + expected);
  }

  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool comes(std::string_view token) {
    skip_blanks();
    return rest_.starts_with(token);
  }

  bool accept(std::string_view token) {
    if (!comes(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(const char* token) {
    if (!accept(token)) damaged(std::string("'") + token + "'");
  }

  // Printable text only, since a message may quote it.
  std::string_view quoted() {
    const std::size_t end = comes("'") || comes("\"") ? rest_.find(rest_[0], 1) : rest_.npos;
    if (end == rest_.npos) damaged("text in quotes");
    const std::string_view text = rest_.substr(1, end - 1);
    if (std::any_of(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }))
      damaged("printable text");
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool truth() {
    if (accept("True")) return true;
    if (!accept("False")) damaged("True or False");
    return false;
  }

  Shape extents() {
    Shape shape{};
    expect("(");
    while (!accept(")")) {
      const auto extent = take_number(rest_);
      if (!extent) damaged("an extent");
      if (shape.rank == max_rank) file_.refuse("it has more than the 8 dimensions of a View");
      shape.extent[shape.rank++] = *extent;
      accept("L");  // Python 2's mark on a long integer
      if (!comes(")")) expect(",");
    }
    return shape;
  }

  void parse_type(NpyHeader& header) {
    if (comes("["))
      file_.refuse(
          "it holds records with named fields. For a View of structs, save "
          "array.view(f'V{array.itemsize}')");
    const std::string_view whole = quoted();
    std::string_view text = whole;
    if (text.find_first_of("<>|=") == 0) {
      header.swapped = text[0] == (native_order == '<' ? '>' : '<');
      text.remove_prefix(1);
    }
    if (text.find_first_of("biufcV") == 0) {
      const auto kind = static_cast<Kind>(text[0]);
      text.remove_prefix(1);
      header.element = {kind, take_number(text).value_or(0)};
    }
    if (header.element.bytes == 0 || !text.empty())
      file_.refuse("it holds the type '" + std::string(whole) + "', which no View has");
  }

  const InputFile& file_;
  std::string_view rest_;
};

std::string header_part(InputFile& file, std::size_t bytes) {
  if (file.bytes_left() < bytes) file.refuse("it is cut short, within its header");
  std::string text(bytes, '\0');
  file.read(text.data(), bytes);
  return text;
}

void skip_magic(InputFile& file) {
  if (file.bytes_left() == 0) file.refuse("it is empty");
  const std::string start =
      header_part(file, std::min<std::uint64_t>(file.bytes_left(), npy_magic.size()));
  if (start.starts_with("PK"))
    file.refuse("it is a zip archive, such as .npz. Unzip it, or save one array with numpy.save");
  if (!npy_magic.starts_with(start)) file.refuse("it is not a .npy file");
}

}  // namespace

std::string npy_header_bytes(const NpyHeader& header) {
  const auto [kind, bytes] = header.element;
  std::string text = "{'descr': '";
  text += bytes == 1 || kind == Kind::raw ? '|' : native_order;
  text += static_cast<char>(kind) + std::to_string(bytes) +
          "', 'fortran_order': " + (header.fortran_order ? "True" : "False") +
          ", 'shape': " + tuple_text(header.shape) + ", }";
  const std::size_t before = npy_magic.size() + 4;
  text.append(63 - (before + text.size()) % 64, ' ').push_back('\n');
  const char version_and_length[] = {1, 0, static_cast<char>(text.size() % 256),
                                     static_cast<char>(text.size() / 256)};
  return std::string(npy_magic).append(version_and_length, 4).append(text);
}

NpyHeader read_npy_header(InputFile& file) {
  skip_magic(file);
  const int version = static_cast<unsigned char>(header_part(file, 2)[0]);
  if (version < 1 || version > 3)
    file.refuse("its format has version " + std::to_string(version) + ", and we know 1 to 3");
  const std::string digits = header_part(file, version == 1 ? 2 : 4);  // the lowest first
  std::size_t length = 0;
  for (std::size_t n = digits.size(); n-- > 0;)
    length = 256 * length + static_cast<unsigned char>(digits[n]);
  if (length > longest_header) file.refuse("its header is damaged: it claims to be over 1 MiB");
  return DictionaryParser(file, header_part(file, length)).parse();
}

std::string dtype_name(Element element) {
  const std::string bits = std::to_string(8 * element.bytes);
  switch (element.kind) {
    case Kind::boolean: return element.bytes == 1 ? "bool" : "bool" + bits;
    case Kind::signed_integer: return "int" + bits;
    case Kind::unsigned_integer: return "uint" + bits;
    case Kind::real: return "float" + bits;
    case Kind::complex: return "complex" + bits;
    default: return "raw elements of " + std::to_string(element.bytes) + " bytes";
  }
}

std::string tuple_text(const Shape& shape, const char* zero) {
  std::string text = "(";
  for (std::size_t r = 0; r < shape.rank; ++r)
    text.append(r > 0 ? ", " : "").append(shape.extent[r] ? std::to_string(shape.extent[r]) : zero);
  return text + (shape.rank == 1 ? ",)" : ")");
}

}  // namespace Kokkos::detail::io
