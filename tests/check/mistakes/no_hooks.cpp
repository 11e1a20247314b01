// Functions that the tracer cannot see into.
double first_of(const double* values) { return values[0]; }

void fill_with_ones(double* values, int count) {
  for (int i = 0; i < count; ++i) values[i] = 1;
}
