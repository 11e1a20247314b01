// The processes that run a suite together. A program links mpi.cpp, or alone.cpp if it has no MPI.
#pragma once

namespace bench::ranks {

void start(int& argc, char**& argv);

// Do not call it after a failure: the others may be waiting elsewhere, and the launcher ends
// them when this process exits without it.
void stop();

int self();
int count();

// The largest of the values that the ranks give. It returns once all have called it.
double largest(double value);

inline void wait_for_all() { largest(0); }
inline double least(double value) { return -largest(-value); }
inline bool all(bool holds) { return least(holds ? 1 : 0) == 1; }

}  // namespace bench::ranks
