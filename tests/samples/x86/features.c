// The parts of C that Csmith does not write.

#include <alloca.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline)) static

static volatile int one = 1;

struct Packed { char a; long long b; short c; } __attribute__((packed));
struct Bits { int a : 3; unsigned b : 17; long long c : 41; };
struct Node { const struct Node *next; const char *name; float weights[3]; double sum; };

struct Packed packed[2] = {{1, -2, 3}};
struct Bits bits = {-2, 70000, -123456789012};
const struct Node nodes[2] = {{nodes + 1, "first\n\"\\\xff" + 1, {0.1f, -0.0f, INFINITY}, 1e300}, {0, "second"}};
long double unused_long_double = 1.5L;
int common[1000], *inside = &common[7];
extern int alias __attribute__((alias("common")));
extern int missing(void) __attribute__((weak));
__attribute__((section("own"), aligned(256))) int placed = 9;
_Thread_local int own_count = 5, own_zeros[3];

__attribute__((constructor(200))) static void second(void) { common[7] *= 3; }
__attribute__((constructor(101))) static void first(void) { common[7] += one; }
__attribute__((destructor)) static void last(void) { puts("end"); }

APART void data(void) {
  bits.b += one, bits.c *= bits.a, packed[one].b = packed[0].b << 33;
  printf("%d %u %lld %lld %d\n", bits.a, bits.b, (long long)bits.c, packed[one].b, packed[one - 1].c);
  const struct Node *node = nodes + one - 1;
  printf("%s %s %a %a %a %a\n", node->name, node->next->name, node->weights[0], node->weights[1],
         node->weights[2], node->sum);
  printf("%d %d %d %d\n", *inside, (&alias)[7 * one], missing ? missing() : -1, placed + (int)((uintptr_t)&placed * one % 256));
}

APART int remainder_of(void *address, int align) { return (uintptr_t)address % (align * one); }

APART int eight(int a, int b, int c, int d, int e, int f, int g, int *h) { return a + b + c + d + e + f + g + *h; }

APART void stack(int size) {
  _Alignas(128) char fixed[5] = "abcd";
  char *kept = alloca(size), *aligned = __builtin_alloca_with_align(size, 512);
  memset(kept, 'k', size), memset(aligned, 'a', size);
  int sum = 0;
  // Without each array's release, this would overflow the stack.
  for (int round = 1; round < 3000; round++) {
    int numbers[round * size];
    numbers[0] = round, numbers[round * size - 1] = 2;
    sum += eight(1, 2, 3, 4, 5, 6, one, numbers) + numbers[0] + remainder_of(numbers, 4);
  }
  printf("%d %d %s %.*s %.*s %d\n", remainder_of(fixed, 128), remainder_of(aligned, 64), fixed, size, kept, size, aligned, sum);
}

APART int interpret(const char *program) {
  static void *const steps[] = {&&add, &&twice, &&swap, &&stop};
  static const int distances[] = {&&add - &&add, &&twice - &&add, &&swap - &&add, &&stop - &&add};
  int top = one, under = 7, old;
  goto *steps[*program++ - '0'];
add: top += under; goto *steps[*program++ - '0'];
twice: top *= 2; goto *(&&add + distances[*program++ - '0']);
swap: old = top, top = under, under = old; goto *steps[*program++ - '0'];
stop: return top * 1000 + under;
}

APART int choose(long long key) {
  switch (key) {
  case INT64_MIN: return one;
  case -3: return one + 1;
  case -2: case 0: return one * 3;
  case -1: return one << 2;
  case 2: return one | 4;
  case 1000 ... 1005: return one + 5;
  case 1LL << 32: return one ^ 6;
  case INT64_MAX: return one - 9;
  }
  switch ((unsigned char)key) {
  case 126: return one + 10;
  case 127: return one * 12;
  case 128: return one | 12;
  case 129: return one ^ 15;
  case 255: return one << 4;
  }
  return 0;
}

static jmp_buf back;

APART void leap(int value) { longjmp(back, value); }

APART void jumps(int kept) {
  int product = kept * 77;
  volatile int rounds = 0;
  if (setjmp(back) < 3) leap(++rounds + one - 1);
  printf("%d %d %d\n", kept, product, rounds);
}

#define ATOMICS(type)                                                                              \
  {                                                                                                \
    static type cell __attribute__((aligned(8)));                                                  \
    type step = (type)0x8182838485868788 * one, expected = 3, seen[12], *next = seen;              \
    __atomic_store_n(&cell, step, __ATOMIC_SEQ_CST);                                               \
    *next++ = __atomic_fetch_add(&cell, step, __ATOMIC_RELAXED);                                   \
    *next++ = __atomic_sub_fetch(&cell, 5, __ATOMIC_ACQ_REL);                                      \
    *next++ = __atomic_fetch_nand(&cell, step, __ATOMIC_SEQ_CST);                                  \
    *next++ = __atomic_fetch_xor(&cell, 99, __ATOMIC_SEQ_CST);                                     \
    *next++ = __atomic_fetch_max(&cell, 17, __ATOMIC_SEQ_CST);                                     \
    *next++ = __atomic_fetch_min(&cell, step, __ATOMIC_SEQ_CST);                                   \
    *next++ = __atomic_fetch_or(&cell, 6, __ATOMIC_SEQ_CST);                                       \
    *next++ = __atomic_exchange_n(&cell, step - 1, __ATOMIC_SEQ_CST);                              \
    *next++ = __atomic_compare_exchange_n(&cell, &expected, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    *next++ = __atomic_compare_exchange_n(&cell, &expected, 2, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
    __atomic_thread_fence(__ATOMIC_SEQ_CST);                                                       \
    *next++ = __atomic_load_n(&cell, __ATOMIC_ACQUIRE), *next++ = expected;                        \
    while (next > seen) printf("%llx ", (long long)*--next);                                       \
    puts(#type);                                                                                   \
  }

static _Atomic int shared_int;
static _Atomic long long shared_long;
static _Atomic double shared_double;

static void *contend(void *result) {
  for (int round = 0; round < 20000; round++) shared_int++, shared_long += 1 << 20, shared_double += 0.5, own_count++;
  *(int *)result = own_count + own_zeros[one]++;
  return 0;
}

APART void atomics(void) {
  ATOMICS(signed char) ATOMICS(unsigned short) ATOMICS(int) ATOMICS(long long) ATOMICS(unsigned long long)
  pthread_t thread;
  int counts[2];
  pthread_create(&thread, 0, contend, counts), contend(counts + 1), pthread_join(thread, 0);
  printf("%d %lld %g %d %d\n", shared_int, shared_long, shared_double, counts[0], counts[1]);
}

APART void floats(double x, float y) {
  int exponent;
  double whole, fraction = frexp(x, &exponent), rest = modf(y, &whole);
  printf("%a %d %a %a\n", fraction, exponent, rest, whole);
  printf("%a %a %a %a %a %a\n", floor(x), ceilf(y), trunc(x), round(x), rintf(y), fma(x, y, 1));
  printf("%a %a %a %a %a\n", fmin(x, y), fmaxf(x, y), copysign(x, y), fmod(x, 0.7), x * y + 2);
  printf("%a %a %a %a %ld\n", sqrt(fabs(x)), pow(fabs(x), 0.3), __builtin_powi(x, 3 * one), ldexp(x, one), lround(y));
  printf("%d %d %d %d %d\n", isnan(x), !!isinf(x), isnormal(x), fpclassify(x), !!signbit(y));
  if (fabs(x) < 1e19) printf("%llu %u %lld %d\n", (unsigned long long)fabs(x), (unsigned)fabsf(y), (long long)y, (short)(y / 1e6f));
}

APART void memory(int size) {
  char text[200], *middle = text + 3 * one;
  for (int index = 0; index < 200; index++) text[index] = 'a' + index % 26;
  memmove(middle, text, 21), memmove(text + 30, middle + 30, 13), memmove(text + 50, text + 49, size);
  memcpy(text + 100, middle, 47), memset(middle + 70, '0' + size, 15), memset(text + 150, '.', 7);
  memset(text + 160, '-', size), memcpy(text + 170, text, size);
  printf("%.200s\n", text);
}

APART void integers(unsigned long long x, int y) {
  _BitInt(19) small = x;
  unsigned _BitInt(57) large = x;
  long long product;
  short sum;
  int overflows = __builtin_mul_overflow(x, y, &product) * 2 + __builtin_add_overflow(y, 32760, &sum);
  printf("%d %llx %d %llx %d\n", (int)(small * small / 7), (long long)(large * large % 1000003), overflows, product, sum);
  printf("%d %d %d %llx %llx %x\n", __builtin_clzll(x), __builtin_ctz(y), __builtin_popcountll(x), __builtin_bswap64(x),
         __builtin_rotateleft64(x, y), __builtin_bitreverse32(y));
  __builtin_assume(y != 0), __builtin_prefetch(&y);
  if (__builtin_expect(y > 0, 1)) printf("%a %a\n", (double)x, (float)(unsigned)y);
}

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(16)));

APART void vectors(int seed) {
  Ints a = {seed, -2, 300, 4}, b = __builtin_shufflevector(a, a * a, 7, 0, 5, 2);
  Floats halves = __builtin_convertvector(a - b, Floats) / 2;
  Ints mask = halves > 0;
  Bytes bytes = (Bytes)(b << 3 | mask) + 9;
  bytes[seed] = 77, b = __builtin_elementwise_max(a, b);
  printf("%g %g %d %d %d %d\n", halves[0], halves[seed], mask[2], bytes[seed], bytes[seed + 5], __builtin_reduce_add(b));
}

int main(void) {
  data(), stack(5 * one), jumps(one + 1), atomics(), memory(9 * one), vectors(one + 2);
  printf("%d\n", interpret("0120210213"));
  const long long keys[] = {INT64_MIN, -4, -3, -2, -1, 0, 1, 2, 3, 126, 127, 128, 129, 130, 999, 1003, 1006, 1LL << 32, (1LL << 32) + 2, INT64_MAX};
  for (int index = 0; index < 20 * one; index++) printf("%d ", choose(keys[index]));
  floats(2.5 * one, -3.75f), floats(-1e19 / 1.1, 2e9f * one), floats(1e-310, 0.5f), floats(INFINITY, -0.25f);
  integers(0x8123456789ABCDEF * one, 12), integers(77 * one, -40000);
}
