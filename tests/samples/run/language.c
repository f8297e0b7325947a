// What clang makes of C beyond plain arithmetic.
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
struct pair { long long whole; double real; };
struct big { int cells[9]; };

static double sum(int count, ...) {
  va_list list;
  va_start(list, count);
  double total = 0;
  while (count--) {
    struct pair pair = va_arg(list, struct pair);
    total += pair.whole + pair.real + va_arg(list, struct big).cells[8] + va_arg(list, double);
  }
  va_end(list);
  return total;
}

__attribute__((noinline)) static int spoil(struct big big) { return ++big.cells[8]; }

static void wide(int seed) {
  unsigned _BitInt(200) large = seed;
  _BitInt(100) medium = -seed;
  _BitInt(13) small = seed;
  for (int i = 0; i < 70; i++) {
    large = large * 7 + (large >> 150);
    medium = medium * 2 + medium / 5;
    small = (unsigned _BitInt(13))small * 3u + (small >> 2);
  }
  printf("%llx %lld %d %d\n", (unsigned long long)(large / 1000003 >> 120), (long long)(medium >> 40), (int)small, large > 5);
}

static void vectors(int seed) {
  ints numbers = {seed, 2, -3, 4};
  floats halves = __builtin_convertvector(numbers, floats) / 2;
  numbers = __builtin_shufflevector(numbers << 2, (ints)(numbers > 1), 0, 5, 2, 7);
  numbers[seed & 3] += 100;
  unsigned char bytes[100];
  short totals[100];
  int found = 0, largest = 0;
  for (int i = 0; i < 100; i++) bytes[i] = i * seed * 37;
  for (int i = 0; i < 100; i++) totals[i] = bytes[i] > 200 ? 255 : bytes[i] + 55;
  for (int i = 0; i < 100; i++) found |= totals[i] == 92, largest = totals[i] > largest ? totals[i] : largest;
  printf("%d %d %g %d %d\n", numbers[1], numbers[(seed + 1) & 3], halves[2], found, largest);
}

static void bits(unsigned seed) {
  int product;
  unsigned x = seed * 2654435761u;
  int overflows = __builtin_mul_overflow((int)x, 3, &product);
  printf("%d %d %x %x %x %d %d\n", __builtin_popcount(x), __builtin_clz(x >> 3), __builtin_bswap32(x), __builtin_bitreverse32(x), x << 5 | x >> 27, overflows, product);
}

static int jump(int steps) {
  static void *const labels[] = {&&even, &&odd};
  int cells[steps], total = 0;
next:
  if (steps-- == 0) return total;
  cells[steps] = total;
  goto *labels[steps & 1];
even:
  total += cells[steps] + 2;
  goto next;
odd:
  total ^= 5;
  goto next;
}

int main(int count, char **arguments) {
  static _Thread_local atomic_int counter;
  struct big big = {.cells[8] = count};
  int expected = 5, (*volatile indirect)(struct big) = spoil;
  printf("%d %d %g\n", indirect(big), big.cells[8], sum(2, (struct pair){1, .5}, big, .25, (struct pair){2, 1}, big, 8.));
  atomic_fetch_add(&counter, 5);
  int swapped = atomic_compare_exchange_strong(&counter, &expected, 7);
  printf("%d %d %d\n", swapped, atomic_exchange(&counter, 1), jump(count + 6));
  wide(count);
  vectors(count);
  bits(count);
}
