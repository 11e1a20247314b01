// Encodes a PNG file. Its zlib stream has only stored blocks, so that the library needs no zlib.
#include "io/png_format.hpp"

#include <array>

namespace Kokkos::detail::io {
namespace {

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit)
      table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xEDB88320;
  }
  return table;
}();

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) crc = crc >> 8 ^ crc_table[(crc ^ byte) & 255];
  return ~crc;
}

// zlib's checksum.
class Adler32 {
 public:
  void add(std::string_view bytes) {
    for (const unsigned char byte : bytes) {
      sum_ = (sum_ + byte) % 65521;
      sum_of_sums_ = (sum_of_sums_ + sum_) % 65521;
    }
  }
  std::uint32_t value() const { return sum_of_sums_ << 16 | sum_; }

 private:
  std::uint32_t sum_ = 1, sum_of_sums_ = 0;
};

char byte_of(std::size_t number, int place) { return static_cast<char>(number >> 8 * place & 255); }

std::string big_endian(std::size_t number) {
  return {byte_of(number, 3), byte_of(number, 2), byte_of(number, 1), byte_of(number, 0)};
}

void write_chunk(OutputFile& file, const char* type, const std::string& data) {
  const std::string body = type + data;
  file.write(big_endian(data.size()).append(body).append(big_endian(crc32(body))));
}

constexpr std::size_t longest_block = 65535;

std::string stored_block(std::string_view bytes, bool is_last) {
  const std::size_t size = bytes.size();
  return std::string{static_cast<char>(is_last), byte_of(size, 0), byte_of(size, 1),
                     byte_of(~size, 0), byte_of(~size, 1)}
      .append(bytes);
}

}  // namespace

void encode_png(OutputFile& file, const PalettePicture& picture) {
  const std::string eight_bits_from_palette{8, 3, 0, 0, 0};
  const std::string zlib_header{0x78, 0x01};
  const char unfiltered = 0;

  file.write("\x89PNG\r\n\x1a\n");
  write_chunk(file, "IHDR",
              big_endian(picture.width) + big_endian(picture.height) + eight_bits_from_palette);
  write_chunk(file, "PLTE", picture.palette);
  write_chunk(file, "IDAT", zlib_header);
  Adler32 checksum;
  std::string waiting;
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    const std::string row = unfiltered + picture.row(y);
    checksum.add(row);
    waiting += row;
    std::string_view rest = waiting;
    for (; rest.size() > longest_block; rest.remove_prefix(longest_block))
      write_chunk(file, "IDAT", stored_block(rest.substr(0, longest_block), false));
    waiting.erase(0, waiting.size() - rest.size());
  }
  write_chunk(file, "IDAT", stored_block(waiting, true) + big_endian(checksum.value()));
  write_chunk(file, "IEND", "");
}

}  // namespace Kokkos::detail::io
