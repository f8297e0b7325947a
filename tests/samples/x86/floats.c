// `long double` and `_Float16`: their arithmetic, conversions and calls.
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define APART __attribute__((noinline))
#define SHOW(value) printf("%La ", isnan((long double)(value)) ? 7 : (long double)(value))

volatile long double numbers[] = {0, -0.0L, 1, -2.5L, 1e-4940L, 1e-6L, 0.1L, 65504, 1e19L, INFINITY, NAN};
volatile long long integers[] = {0, -1, 2049, 1LL << 40 | 1, -9007199254740993LL};

#define EXERCISE(name, type)                                                                      \
  APART type name##_mixed(int first, type a, double b, type c, int last) {                        \
    return first * a - b / c + last;                                                              \
  }                                                                                               \
  APART void name(type a, type b) {                                                               \
    SHOW((type)(a + b)), SHOW((type)(a - b)), SHOW((type)(a * b)), SHOW((type)(a / b)), SHOW(-a); \
    SHOW(a < b ? a : b), SHOW((float)a), SHOW((double)a), SHOW(name##_mixed(3, a, 0.5, b, 4));    \
    printf("%d%d%d%d%d%d", a < b, a <= b, a == b, a != b, a > b, __builtin_isunordered(a, b));    \
    printf(" %d%d%d", __builtin_isnormal(a), __builtin_issubnormal(a), __builtin_isinf(a));       \
    if (a > -100 && a < 1e5) printf(" %d %lld", (int)a, (long long)a);                            \
    puts("");                                                                                     \
  }
EXERCISE(extended, long double)
EXERCISE(half, _Float16)

APART long double sum(int count, ...) {
  va_list list;
  va_start(list, count);
  long double total = 0;
  while (count--) total += va_arg(list, long double);
  va_end(list);
  return total;
}

APART long double complex turned(long double complex value) { return value * I; }

int main(void) {
  for (int i = 0; i < 11; i++) {
    long double a = numbers[i];
    for (int j = 0; j < 11; j++) extended(a, numbers[j]), half(a, numbers[j]);
    SHOW(fabsl(a)), SHOW(sqrtl(fabsl(a))), SHOW(floorl(a)), SHOW(copysignl(3, a)), SHOW(fmodl(a, 3));
    SHOW(fmaxl(a, 0.5)), SHOW(__builtin_fabsf16(a)), SHOW(__builtin_floorf16(a));
    if (a >= 0 && a <= 1e19L) printf("%llu\n", (unsigned long long)a);
  }
  for (int i = 0; i < 5; i++) {
    long long value = integers[i];
    SHOW(value), SHOW((unsigned long long)value), SHOW((int)value), SHOW((_Float16)(int)value);
  }
  SHOW(sum(3, numbers[2], numbers[3], numbers[6]));
  long double complex value = turned(numbers[2] + numbers[3] * I);
  SHOW(creall(value)), SHOW(cimagl(value));
}
