// Misuses that a static_assert explains, each beside its correction. MISUSE picks the former.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_IO.hpp>
#include <Kokkos_TaskScheduler.hpp>

#include <type_traits>
#include <utility>
#include <vector>

#define UNWRAP(...) __VA_ARGS__
#ifdef MISUSE
#define EITHER(WRONG, RIGHT) UNWRAP WRONG
#else
#define EITHER(WRONG, RIGHT) UNWRAP RIGHT
#endif

using namespace Kokkos;

using Host = DefaultHostExecutionSpace;
using Range = RangePolicy<Host>;
using Teams = TeamPolicy<Host>;
using Member = Teams::member_type;
using Vector = View<double*, Host>;
using Matrix = View<double**, Host>;

struct Tag {};
struct OtherTag {};

template <int Case>
struct NoSum {
  int value;
};

struct MutableJoin {
  void operator()(int, int&) const {}
  void join(int&, const int&) EITHER((), (const)) {}
};

struct Columns {
  using value_type = EITHER((int[]), (int));
  void operator()(int, EITHER((value_type), (int&)), bool) const {}
  int value_count = 2;
};

// Its first operator() is for an MDRangePolicy, and takes no accumulator by copy.
struct TwoPolicies {
  void operator()(long, long) const {}
  void operator()(long, int&) const {}
};

// Instantiates a class.
template <class T>
constexpr bool complete = std::is_destructible_v<T>;

// Says: A View's properties are a layout, a space, memory traits and an accessor
static_assert(complete<View<int*, EITHER((Host, LayoutLeft), (LayoutLeft, Host))>>);
// Says: A View has at most 8 dimensions
static_assert(complete<ViewTraits<EITHER((int*********), (int********))>>);
// Says: SpaceAccessibility takes any space, then a memory space
static_assert(complete<SpaceAccessibility<EITHER((HostSpace, Host), (Host, HostSpace))>>);
// Says: takes a T without const or volatile
static_assert(complete<complex<EITHER((const float), (float))>>);
// Says: A Schedule is Kokkos::Static or Kokkos::Dynamic
static_assert(complete<Schedule<EITHER((int), (Dynamic))>>);
// Says: An IndexType must be an integer type
static_assert(complete<IndexType<EITHER((float), (int))>>);
// Says: A Rank is between 1 and 8
static_assert(complete<Rank<EITHER((9), (8))>>);
// Says: A policy takes at most one of each
static_assert(complete<RangePolicy<EITHER((Tag, OtherTag), (Tag))>>);
// Says: A policy's work tag must be an empty class
static_assert(complete<RangePolicy<EITHER((double), (long))>>);

void views(const Matrix& matrix, double* memory) {
  // Says: A View takes as many indices as it has dimensions
  matrix(EITHER((0), (0, 0))) = 0;
  // Says: subview takes one slice for each dimension
  subview(matrix, EITHER((ALL), (ALL, 0)));
  // Says: Each slice of a subview must be an integer, a pair of integers or Kokkos::ALL
  subview(matrix, 0, EITHER((Tag()), (ALL)));
  // Says: Give a LayoutStride View a layout object
  View<int*, LayoutStride, Host> strided("strided", EITHER((4), (LayoutStride(4, 2))));
  // Says: An unmanaged, scratch or anonymous View cannot allocate
  View<double*, Host, MemoryUnmanaged> wrapped(EITHER(("label"), (memory)), 4);
  // Says: To wrap a pointer, use view_wrap
  EITHER((view_alloc), (view_wrap))(memory);
}

void copies(Vector& vector, const Matrix& matrix, double& value) {
  const View<const double*, Host> constant = vector;
  View<double*, Host, MemoryUnmanaged> unmanaged = vector;
  // Says: deep_copy cannot write to a View of const elements
  deep_copy(EITHER((constant, vector), (vector, constant)));
  // Says: deep_copy cannot fill a View of const elements
  deep_copy(EITHER((constant), (vector)), 1.0);
  // Says: deep_copy needs two Views of the same rank
  deep_copy(vector, EITHER((matrix), (subview(matrix, 0, ALL))));
  // Says: deep_copy needs source elements that can be assigned
  deep_copy(vector, View<EITHER((Tag), (float))*, Host>());
  // Says: deep_copy to a variable needs a View of rank 0
  deep_copy(value, EITHER((vector), (subview(vector, 0))));
  // Says: local_deep_copy needs two Views of the same rank
  Experimental::local_deep_copy(vector, EITHER((matrix), (unmanaged)));
  // Says: A mirror has the padding of its source
  create_mirror(view_alloc(EITHER((AllowPadding), (WithoutInitializing))), matrix);
  // Says: create_mirror_view_and_copy needs a memory space
  create_mirror_view_and_copy(view_alloc(EITHER(("label"), (HostSpace()))), matrix);
  // Says: An unmanaged View cannot be resized
  resize(EITHER((unmanaged), (vector)), 4);
  // Says: resize and realloc keep the View's label and memory space
  realloc(view_alloc(EITHER(("label"), (WithoutInitializing))), vector, 4);
}

using Columnwise = View<double**, layout_left, Host>;
using OwnAccessor = default_accessor<double>;

// Says: A View has one accessor, and the Atomic trait is one
static_assert(
    complete<ViewTraits<double*, MemoryTraits<EITHER((Atomic), (Unmanaged))>, OwnAccessor>>);
// Says: must have the View's element type as its element_type
static_assert(complete<View<EITHER((float), (double)) *, Host, OwnAccessor>>);

void custom(const Columnwise& matrix, const Range& range) {
  // Says: A layout of your own holds no extents
  static_cast<void>(matrix.EITHER((layout), (mapping))());
  // Says: A reduction stores its result in a View with a built-in layout and accessor
  parallel_reduce(range, [](int, double&) {}, View<double, Host, EITHER((OwnAccessor), (void))>());
}

void loops(const Range& range, int calls) {
  // Says: An MDRangePolicy needs a rank
  MDRangePolicy<EITHER((Host), (Host, Rank<2>))> box({0, 0}, {1, 1});
  // Says: The functor of parallel_for needs a const operator()
  parallel_for(range, [calls](int) EITHER((mutable), ()) { return calls; });
  // Says: set_scratch_size takes a level, then PerTeam(bytes), PerThread(bytes) or both
  Teams(1, 1).set_scratch_size(0, EITHER((64), (PerTeam(64))));
  // Says: The weights of partition_space must be numbers
  Experimental::partition_space(Host(), std::vector<EITHER((Tag), (int))>(2));
}

void files(const View<EITHER((Vector), (Tag)) *, Host>& objects,
           const View<EITHER((const int), (int)) *, Host>& list,
           const View<EITHER((Tag*), (float**)), Host>& plane, const View<float****, Host>& flow) {
  // Says: A file can hold only elements that are trivially copyable
  IO::write_npy("objects.npy", objects);
  // Says: read_npy cannot write to a View of const elements
  IO::read_npy("list.npy", list);
  // Says: A picture needs a View of rank 2
  // Says: A picture shows integers, float or double
  IO::write_png("plane.png", plane);
  // Says: VTK image data holds integers, float and double
  IO::write_vti("plane.vti", {plane});
  // Says: An image has 1, 2 or 3 dimensions
  IO::write_vti("flow.vti", {EITHER((flow), (IO::Field::vectors("flow", flow)))});
}

void reductions(const Range& range, int& sum, EITHER((NoSum<0>), (long)) & plain) {
  const auto count = [](int, int& part) { ++part; };
  // Says: The functor of parallel_reduce needs a const operator()
  parallel_reduce(range, [](int, EITHER((double), (int))&) {}, sum);
  parallel_reduce(range, TwoPolicies(), sum);
  // Says: The functor takes its accumulator by copy
  parallel_reduce(range, [](int, int&, EITHER((int), (int&))) {}, sum, sum);
  // Says: A result of parallel_reduce must be a variable, a pointer, a View or a reducer
  parallel_reduce(range, count, EITHER((0), (&sum)));
  // Says: A reduction cannot store its result in a const variable
  parallel_reduce(range, count, EITHER((std::as_const(sum)), (sum)));
  // Says: A reduction cannot store its result in a View of const elements
  parallel_reduce(range, count, View<EITHER((const int), (int)), Host>());
  // Says: With no result, the functor of parallel_reduce needs a value_type
  parallel_reduce(range, [](int, EITHER((auto), (int))&) {});
  // Says: A reduction's join must be a const member function
  parallel_reduce(range, MutableJoin(), sum);
  // Says: Give its type operator+=, give the functor a join, or pass a reducer
  parallel_reduce(range, [](int, auto&) {}, plain);
  // Says: A result that is not a reducer is summed
  parallel_reduce(range, [](int, int&, auto&) {}, sum, plain);
}

void scans(const Range& range, int& sum, EITHER((NoSum<1>), (long)) & plain) {
  const auto count = [](int, int& part, bool) { ++part; };
  // Says: parallel_scan takes a RangePolicy or a count
  parallel_scan(EITHER((Teams(1, 1)), (range)), count);
  // Says: The functor of parallel_scan needs a const operator()
  parallel_scan(range, [](EITHER((int, int&), (int, int&, bool))) {}, sum);
  // Says: The functor of parallel_scan takes its value by copy
  parallel_scan(range, [](int, EITHER((const int&), (int&)), bool) {}, sum);
  // Says: Pass a total, or give the functor a value_type
  parallel_scan(range, [](int, EITHER((auto), (int))&, bool) {});
  // Says: parallel_scan takes no run-time array
  parallel_scan(range, Columns());
  // Says: parallel_scan over a RangePolicy takes no reducer
  parallel_scan(range, count, EITHER((Max<int>(sum)), (sum)));
  // Says: This value cannot be summed. Give its type operator+=, or give the functor a join
  parallel_scan(range, [](int, auto&, bool) {}, plain);
}

// Says: A Graph's argument is an execution space
static_assert(complete<Experimental::Graph<EITHER((HostSpace), (Host))>>);

void graphs(const Experimental::GraphNodeRef<Host>& node,
            EITHER((long), (View<long, Host>)) & sum) {
  // Says: A reduction in a graph needs a View, or a reducer on a View
  node.then_parallel_reduce("sum", 4, [](int, long& part) { ++part; }, sum);
  // Says: when_all takes nodes of one graph
  Experimental::when_all(node, EITHER((sum), (node)));
}

void nested(const Member& team, EITHER((NoSum<2>), (View<long, Host>)) & result) {
  // Says: A nested MDRange takes one extent for each dimension
  TeamThreadMDRange<Rank<3>, Member>(team, 1, EITHER((2), (2, 3)));
  double real = 0;
  // Says: The functor of a nested reduction takes its accumulator by copy
  parallel_reduce(TeamThreadRange(team, 4), [](int, EITHER((double), (double&))) {}, real);
  // Says: The functor of a nested scan takes its value by copy
  parallel_scan(TeamThreadRange(team, 4), [](int, EITHER((double), (double&)), bool) {}, real);
  // Says: This result cannot be summed. Give its type operator+=, or pass a reducer
  parallel_reduce(TeamThreadRange(team, 4), [](int, auto&) {}, result);
  // Says: This value cannot be summed. Give its type operator+=, or pass a reducer
  parallel_scan(TeamThreadRange(team, 4), [](int, auto&, bool) {}, result);
  // Says: parallel_scan cannot see what this functor accumulates. Pass a total.
  parallel_scan(TeamThreadRange(team, 4), [](int, EITHER((auto), (int))&, bool) {});
}

struct OtherGpu {
  using execution_space = OtherGpu;
  static constexpr detail::Backend backend{.number = 0, .device_code = true};
};

// Says: Tasks run on the host's execution spaces and on Cuda
static_assert(complete<TaskScheduler<EITHER((OtherGpu), (Host))>>);

struct TaskWithResult {
  using value_type = int;
  void operator()(TaskScheduler<Host>::member_type& EITHER((), (, int&))) {}
};

struct alignas(EITHER((128), (64))) AlignedTask {
  using value_type = void;
  void operator()(TaskScheduler<Host>::member_type&) {}
};

void tasks(const TaskScheduler<Host>& scheduler) {
  // Says: A task needs a value_type, and an operator() that takes
  host_spawn(TaskSingle(scheduler), TaskWithResult());
  // Says: A task and its result can be aligned to at most 64 bytes
  host_spawn(TaskSingle(scheduler), AlignedTask());
  // Says: The function that when_all calls must return a future
  scheduler.when_all(2, [](int) { return EITHER((0), (Future<Host>())); });
}
