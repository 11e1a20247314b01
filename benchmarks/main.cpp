// The program of the suite that the build names in BENCH_SUITE.
#include "harness/program.hpp"
#include "suites/suites.hpp"

int main(int argc, char** argv) { return bench::run_program(bench::BENCH_SUITE(), argc, argv); }
