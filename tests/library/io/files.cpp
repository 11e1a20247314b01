// Views of every geometry go to a file and back, and a bad file or a failed write loses nothing.
#include <Kokkos_IO.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "support/custom_views.hpp"
#include "support/values.hpp"

namespace {

namespace fs = std::filesystem;
namespace IO = Kokkos::IO;
using support::Ints;
using HostMatrix = Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace>;

// An empty folder, and the path of a file in it.
struct Scratch {
  Scratch() {
    std::string pattern = fs::temp_directory_path() / "kokkos-io-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    folder = pattern;
    file = folder / "Zoë's 100%s.npy";
  }
  ~Scratch() { fs::remove_all(folder); }

  auto entries() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder;
  std::string file;
};

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

void put(const std::string& path, const std::string& bytes) { std::ofstream(path) << bytes; }

std::string npy_file(const std::string& dictionary, const Ints& elements = {1, 2, 3, 4, 5, 6}) {
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' +
         dictionary +
         std::string(reinterpret_cast<const char*>(elements.data()), sizeof(int) * elements.size());
}

template <class AnyView>
AnyView numbered(const AnyView& view) {
  Ints numbers(view.span());
  std::iota(numbers.begin(), numbers.end(), 1);
  support::set_values(view, numbers);
  return view;
}

template <class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

#define CHECK_SAYS(TEXT, ...)                                   \
  do {                                                          \
    const std::string message = error_of([&] { __VA_ARGS__; }); \
    CAPTURE(message, TEXT);                                     \
    CHECK(message.find(TEXT) != std::string::npos);             \
  } while (false)

// While it lives, a write past this size fails as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

}  // namespace

// The shapes are cut into pieces along each of their dimensions, with a short piece at the end.
TEST_ON_EACH_SPACE("A strided View of many pieces is written and read, and its gaps are left") {
  using Strided = Kokkos::View<int***, Kokkos::LayoutStride, TestType>;
  using Host = Kokkos::View<int***, Kokkos::LayoutRight, Kokkos::HostSpace>;
  const Scratch scratch;
  for (const Kokkos::LayoutStride& layout : {Kokkos::LayoutStride(3, 1, 700, 4, 601, 2801),
                                             Kokkos::LayoutStride(2, 2200011, 1, 7, 1100003, 2),
                                             Kokkos::LayoutStride(3, 5, 4, 1, 2, 20)}) {
    const Strided view = numbered(Strided("view", layout));
    IO::write_npy(scratch.file, view);

    const auto loaded = IO::load_npy<Host>(scratch.file);
    Ints expected(view.span(), -1), in_order;
    for (std::size_t i = 0; i < view.extent(0); ++i)
      for (std::size_t j = 0; j < view.extent(1); ++j)
        for (std::size_t k = 0; k < view.extent(2); ++k) {
          const std::size_t at = i * view.stride(0) + j * view.stride(1) + k * view.stride(2);
          in_order.push_back(expected[at] = static_cast<int>(at) + 1);
        }
    CHECK((support::values(loaded) == in_order));

    Kokkos::deep_copy(support::flat(view), -1);
    IO::read_npy(scratch.file, view);
    CHECK((support::values(view) == expected));
  }
}

TEST_ON_EACH_SPACE("A View with a layout of the program's own is written and read by its indices") {
  const Scratch scratch;
  const auto backwards = numbered(Kokkos::View<int*, support::Backwards, TestType>("list", 3));
  IO::write_npy(scratch.file, backwards);
  CHECK(support::values(IO::load_npy<Kokkos::View<int*, TestType>>(scratch.file)) == Ints{3, 2, 1});
  Kokkos::deep_copy(support::flat(backwards), 0);
  IO::read_npy(scratch.file, backwards);
  CHECK(support::values(backwards) == Ints{1, 2, 3});
}

TEST_ON_EACH_SPACE("A file that is cut or that differs is named, and the View stays as it was") {
  const Scratch scratch;
  const Kokkos::View<int**, TestType> view("u", 2, 3);
  const auto refuses = [&](const std::string& bytes, const std::string& reason) {
    put(scratch.file, bytes);
    CHECK_SAYS("cannot read \"" + scratch.file + "\": " + reason, IO::read_npy(scratch.file, view));
    CHECK(support::all_equal(view, 0));
  };
  const auto with = [](const std::string& type, const std::string& shape) {
    return npy_file("{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + "}");
  };
  const std::string good = with("'=i4'", "(2, 3)");

  for (std::size_t length = 1; length < good.size(); ++length)
    refuses(good.substr(0, length), "it is cut short");
  refuses(good + "x",
          "it is too long: the shape (2, 3) of int32 needs 24 bytes after the header, but there "
          "are 25.");
  refuses("", "it is empty");
  refuses("1,2,3\n4,5,6\n", "it is not a .npy file");
  refuses("PK\3\4 and so on", "it is a zip archive");
  refuses(std::string(good).replace(6, 1, "\4"), "its format has version 4");
  refuses(std::string(good).replace(6, 1, "\2"), "its header is damaged");
  refuses(with("'<f4'", "(2, 3)"), "it holds float32, but \"u\" holds int32.");
  refuses(with("'<u4'", "(2, 3)"), "it holds uint32, but \"u\" holds int32.");
  refuses(with("'|O'", "(2, 3)"), "it holds the type '|O', which no View has");
  refuses(with("[('x', '<i4')]", "(2, 3)"), "it holds records with named fields");
  refuses(with("'<i4'", "(3, 2)"), "it has the shape (3, 2), but \"u\" has (2, 3).");
  refuses(with("'<i4'", "(6,)"), "it has the shape (6,), but \"u\" has (2, 3).");
  refuses(with("'<i4'", "(1,1,1,1,1,1,1,2,3)"), "it has more than the 8 dimensions");
  for (const char* shape : {"(-2, 3)", "(2 3)", "(2, 99999999999999999999)", "(2, 3), 'shape': ()"})
    refuses(with("'<i4'", shape), "its header is damaged");
  refuses(npy_file("{'descr': '<i4', 'shape': (2, 3)}"), "its header is damaged");

  CHECK_SAYS("No such file", IO::read_npy(scratch.folder / "absent.npy", view));
  CHECK_SAYS("not a regular file", IO::read_npy(scratch.folder, view));
}

TEST_CASE("A header may be spelled as other programs spell it") {
  const Scratch scratch;
  for (const char* dictionary :
       {R"({"shape":(2,3),"fortran_order":True,"descr":"i4"})",
        "{ 'descr' : '=i4', 'fortran_order': True, 'shape': (2L, 3L,) }\r\n"}) {
    put(scratch.file, npy_file(dictionary));
    CHECK(support::values(IO::load_npy<HostMatrix>(scratch.file)) == Ints{1, 3, 5, 2, 4, 6});
  }
}

TEST_CASE("load_npy takes its extents from the file, and checks them before it allocates") {
  using Kokkos::View;
  const Scratch scratch;
  IO::write_npy(scratch.file, numbered(HostMatrix("u", 2, 3)));
  const auto triples = IO::load_npy<View<const int* [3]>>(scratch.file, "triples");
  CHECK(triples.extent(0) == 2);
  CHECK(triples.label() == "triples");
  CHECK_SAYS("(2, 3), but the View's type has (any, 4)",
             IO::load_npy<View<int* [4]>>(scratch.file));
  CHECK_SAYS("never allocated", IO::read_npy(scratch.file, HostMatrix()));
  CHECK_SAYS("never allocated", IO::write_npy(scratch.file, View<int[3]>()));

  const std::string start = "{'descr': '=i4', 'fortran_order': False, 'shape': ";
  put(scratch.file, npy_file(start + "(1000000000, 1000000)}"));
  CHECK_SAYS("cut short", IO::load_npy<HostMatrix>(scratch.file));
  put(scratch.file, npy_file(start + "(9223372036854775811, 2)}"));  // 6 elements, modulo 2^64
  CHECK_SAYS("no array has the shape", IO::load_npy<HostMatrix>(scratch.file));
}

TEST_CASE("A write that fails leaves the old file, and nothing else") {
  const Scratch scratch;
  const HostMatrix view("u", 100, 100);
  put(scratch.file, "old");
  std::vector<std::string> errors;
  {
    const FileSizeLimit limit(1000);  // which would hold for the test's own output too
    errors = {error_of([&] { IO::write_npy(scratch.file, view); }),
              error_of([&] { IO::write_vti(scratch.file, {view}); }),
              error_of([&] { IO::write_png(scratch.file, view); })};
  }
  CHECK(errors ==
        std::vector(3, "Kokkos::IO: cannot write \"" + scratch.file + "\": File too large."));
  CHECK(contents(scratch.file) == "old");
  CHECK(scratch.entries() == 1);
  CHECK_SAYS("No such file", IO::write_npy(scratch.folder / "absent" / "u.npy", view));
  CHECK_SAYS("Is a directory", IO::write_npy(scratch.folder, view));

  if (geteuid() == 0) return;  // who may write any file
  fs::permissions(scratch.file, fs::perms::owner_read);
  CHECK_SAYS("Permission denied", IO::write_npy(scratch.file, view));
  CHECK(contents(scratch.file) == "old");
}

TEST_CASE("A write follows a link, keeps a file's permissions, and goes into a pipe") {
  const Scratch scratch;
  const HostMatrix view = numbered(HostMatrix("u", 2, 3));
  const fs::path link = scratch.folder / "link";
  fs::create_symlink(fs::path(scratch.file).filename(), link);
  IO::write_npy(link, HostMatrix("first", 1, 1));
  const auto shared = static_cast<fs::perms>(0660);
  fs::permissions(scratch.file, shared);

  IO::write_npy(link, view);
  CHECK(fs::is_symlink(link));
  CHECK(fs::status(scratch.file).permissions() == shared);
  CHECK(support::values(IO::load_npy<HostMatrix>(scratch.file)) == support::values(view));
  CHECK(scratch.entries() == 2);

  int ends[2];
  REQUIRE(pipe(ends) == 0);
  IO::write_npy("/dev/fd/" + std::to_string(ends[1]), view);
  std::string piped(1000, '\0');
  piped.resize(static_cast<std::size_t>(read(ends[0], piped.data(), piped.size())));
  CHECK(piped == contents(scratch.file));
  for (const int end : ends) close(end);
}

// It has three pieces, so that each buffer is filled while the other is written, and one is reused.
TEST_CASE("A large image is transposed as it is written, and a failure on the way is reported") {
  constexpr int nx = 200, ny = 210, nz = 211;
  const Kokkos::View<double***, Kokkos::LayoutRight, Kokkos::HostSpace> u("u", nx, ny, nz);
  std::iota(u.data(), u.data() + u.size(), 0.0);
  const Scratch scratch;
  IO::write_vti(scratch.file, {u});

  std::string error;
  {
    const FileSizeLimit limit(1 << 20);
    error = error_of([&] { IO::write_vti(scratch.file, {u}); });
  }
  CHECK(error == "Kokkos::IO: cannot write \"" + scratch.file + "\": File too large.");

  const std::string text = contents(scratch.file);
  const std::size_t first = text.find(">\n_") + 3 + sizeof(std::uint64_t);
  std::vector<double> stored(u.size());
  REQUIRE(text.size() > first + sizeof(double) * stored.size());
  std::memcpy(stored.data(), &text[first], sizeof(double) * stored.size());
  int wrong = 0;
  const double* next = stored.data();
  for (int z = 0; z < nz; ++z)
    for (int y = 0; y < ny; ++y)
      for (int x = 0; x < nx; ++x) wrong += *next++ != (x * ny + y) * nz + z ? 1 : 0;
  CHECK(wrong == 0);
}

TEST_CASE("An image that could not be opened is refused before anything is written") {
  const Scratch scratch;
  const std::string& path = scratch.file;
  const HostMatrix u("u", 2, 3), empty("empty", 2, 0);
  CHECK_SAYS("at least one field", IO::write_vti(path, {}));
  CHECK_SAYS("\"u\" is given twice", IO::write_vti(path, {u, u}));
  CHECK_SAYS("\"v\" has the extents 3 x 2, but \"u\" has 2 x 3",
             IO::write_vti(path, {u, HostMatrix("v", 3, 2)}));
  CHECK_SAYS("\"v\" has the extents 2, but", IO::write_vti(path, {u, IO::Field::vectors("v", u)}));
  CHECK_SAYS("\"empty\" has no elements", IO::write_vti(path, {empty}));
  for (const char* name : {"", "two\nlines", "Latin-1: \xb0", "Latin-1: \xe9"})
    CHECK_SAYS("needs a name in UTF-8", IO::write_vti(path, {{name, u}}));
  CHECK_SAYS("along y the grid needs", IO::write_vti(path, {u}, {.spacing = {0.5}}));
  CHECK_SAYS("no elements", IO::write_png(path, empty));
  CHECK_SAYS("the lower one first", IO::write_png(path, u, IO::ColorRange{1, 1}));
  CHECK(scratch.entries() == 0);
}
