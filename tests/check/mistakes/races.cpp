// Races between the iterations of a loop.
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "cases.hpp"

// Finds: race bins histogram (0)
MISTAKE(missing_atomic) {
  const Ints bins("bins", 8);
  Kokkos::parallel_for(
      "histogram", n, KOKKOS_LAMBDA(int i) {
        if (wrong)
          bins(i % 8) += 1;  // <-
        else
          Kokkos::atomic_add(&bins(i % 8), 1);
      });
}

// Finds: race largest find_largest ()
MISTAKE(maximum_with_no_atomic) {
  const Reals x = ramp("x");
  const Kokkos::View<double> largest("largest");
  Kokkos::parallel_for(
      "find_largest", n, KOKKOS_LAMBDA(int i) {
        if (x(i) <= largest()) return;  // <-
        if (wrong)
          largest() = x(i);  // <-
        else
          Kokkos::atomic_max(&largest(), x(i));
      });
}

// Finds: race force pairs *
MISTAKE(one_atomic_of_two) {
  const Kokkos::View<double* [2]> force("force", n);
  Kokkos::parallel_for(
      "pairs", n - 1, KOKKOS_LAMBDA(int i) {
        Kokkos::atomic_add(&force(i + 1, 1), -1.0);  // <-
        if (wrong)
          force(i, 1) += 1;  // <-
        else
          Kokkos::atomic_add(&force(i, 1), 1.0);
      });
}

// Finds: race count append ()
MISTAKE(counter_read_again) {
  const Kokkos::View<int> count("count");
  const Ints list("list", n);
  Kokkos::parallel_for(
      "append", n, KOKKOS_LAMBDA(int i) {
        const int place = Kokkos::atomic_fetch_add(&count(), 1);  // <-
        list(wrong ? count() - 1 : place) = i;                    // <-
      });
}

// Finds: race owner claim (0)
MISTAKE(two_values) {
  const Ints owner("owner", n);
  Kokkos::parallel_for(
      "claim", n, KOKKOS_LAMBDA(int i) {
        owner(i / 2) = wrong ? i : i / 2;  // <-
      });
}

// Finds: race work shared_workspace (0)
MISTAKE(workspace_reset_after_use) {
  const Reals work("work", n);
  const Reals y("y", n);
  Kokkos::parallel_for(
      "shared_workspace", n, KOKKOS_LAMBDA(int i) {
        double* const mine = &work(wrong ? 0 : i);
        *mine = i + 1;  // <-
        y(i) = first_of(mine);
        *mine = 0;  // <-
      });
}

// Finds: race u smooth *
MISTAKE(stencil_in_place) {
  const Kokkos::View<double**> u("u", 20, 30);
  const Kokkos::View<double**> next = wrong ? u : Kokkos::View<double**>("next", 20, 30);
  Kokkos::parallel_for(
      "smooth", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({1, 1}, {19, 29}),
      KOKKOS_LAMBDA(int i, int j) {
        const double around = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);  // <-
        next(i, j) = around / 4 + 1;                                                  // <-
      });
}

// Finds: race field shift (3, 7)
MISTAKE(one_element_through_a_pointer) {
  const Kokkos::View<float**, Kokkos::LayoutRight> field("field", 10, 10);
  float* const data = field.data();
  Kokkos::parallel_for(
      "shift", n, KOKKOS_LAMBDA(int i) {
        const float from = data[wrong && i == 5 ? 37 : i];  // <-
        data[i] = from + 1;                                 // <-
      });
}

// The kernel has only read the View in earlier launches.
// Finds: race a copy_next *
MISTAKE(aliased_in_a_later_launch) {
  const Reals a = ramp("a");
  const Reals b("b", n);
  for (const Reals& to : {b, b, b, wrong ? a : b})
    Kokkos::parallel_for(
        "copy_next", n - 1, KOKKOS_LAMBDA(int i) {
          to(i) = a(i + 1);  // <-
        });
}

// Finds: race offsets prefix *
MISTAKE(scan_that_reads_ahead) {
  const Ints offsets("offsets", n + 1);
  Kokkos::deep_copy(offsets, 2);
  Kokkos::parallel_scan(
      "prefix", n, KOKKOS_LAMBDA(int i, int& before, bool is_final) {
        const int count = offsets(wrong ? i + 1 : i);  // <-
        if (is_final) offsets(i) = before + 1;         // <-
        before += count;
      });
}

// Finds: race particles push (1)
MISTAKE(members_of_a_struct) {
  struct Particle {
    double x;
    short a, b;
  };
  const Kokkos::View<Particle*> particles("particles", n + 1);
  Kokkos::parallel_for(
      "push", n, KOKKOS_LAMBDA(int i) {
        particles(i).x = i;
        particles(i).a = 1;                                     // <-
        (wrong ? particles(i + 1).a : particles(i + 1).b) = 2;  // <-
      });
}

// Finds: race not_excused overwrite (0)
MISTAKE(excused_by_label) {
  Kokkos::Experimental::excuse_from_checks("benign");
  Kokkos::Experimental::excuse_from_checks("known *");
  const auto race = [](const char* kernel, const char* label) {
    const Ints last(label, 1);
    Kokkos::parallel_for(
        kernel, n, KOKKOS_LAMBDA(int i) {
          last(0) = i;  // <-
        });
  };
  race("overwrite", "benign");
  race("known race", "last");
  if (wrong) race("overwrite", "not_excused");
}

NO_MISTAKE(all_store_one_value) {
  const Kokkos::View<bool> changed("changed");
  const Kokkos::View<char*> marks("marks", n);
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        changed() = true;
        marks(i) = static_cast<char>(changed() ? i : 0);
      });
}

NO_MISTAKE(handed_on_through_atomics) {
  const Reals parts("parts", n);
  const Kokkos::View<int> done("done"), lock("lock");
  const Kokkos::View<double> total("total"), locked_total("locked_total");
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        parts(i) = i;
        Kokkos::memory_fence();
        if (Kokkos::atomic_fetch_add(&done(), 1) < n - 1) return;
        Kokkos::memory_fence();
        for (int j = 0; j < n; ++j) total() += parts(j);
      });
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        while (Kokkos::atomic_compare_exchange(&lock(), 0, 1) != 0) {
        }
        Kokkos::memory_fence();
        locked_total() += i;
        Kokkos::memory_fence();
        if (i % 2 == 0)
          Kokkos::atomic_store(&lock(), 0);
        else
          lock() = 0;
      });
}

NO_MISTAKE(the_librarys_own_sharing) {
  const Kokkos::Random_XorShift64_Pool<> pool(1);
  const Kokkos::Experimental::UniqueToken<Device> tokens(4);
  const Kokkos::UnorderedMap<int, double> map(n);
  const Reals buffers("buffers", tokens.size()), sums("sums", 4), x("x", n);
  const Kokkos::View<Kokkos::complex<double>> wide("wide");
  const Kokkos::View<double*, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic_sums = sums;
  const Kokkos::Experimental::ScatterView<double*> scatter(sums);
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state();
        x(i) = generator.drand();
        pool.free_state(generator);
        const int token = tokens.acquire();
        buffers(token) += x(i);
        tokens.release(token);
        map.insert(i % 10, i);
        Kokkos::atomic_add(&wide(), Kokkos::complex<double>(1, i));
        atomic_sums(i % 4) += 1;
        scatter.access()(i % 4) += 1;
      });
  Kokkos::sort(x);
}
