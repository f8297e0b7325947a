namespace grid {
int weight(int);
static int scale(int x) { return x * 3; }

void fill(int *__restrict out, const int *in, int n) {
  for (int i = 0; i < n; i++) out[i] = STEP(in[i]);
}

int sum(const int *cells, const int *bias, int n) {
  int total = 0;
#pragma clang loop unroll_count(2)
  for (int i = 0; i < n; i++) total += weight(cells[i]) + *bias;
  return total;
}
}
