// Built twice, as the caller and with -DCALLEE, so that irstat can compile one side and clang the other.

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#ifdef CALLEE
#define BODY(...) { __VA_ARGS__ }
#else
#define BODY(...) ;
#endif

// Prints all the bytes of a value that has no padding.
static void show(const char *name, const void *value, int size) {
  printf("%s ", name);
  for (int index = 0; index < size; index++) printf("%02x", ((const unsigned char *)value)[index]);
  puts("");
}
#define SHOW(value) show(#value, &(value), sizeof(value))

long long many(int a, double b, long long c, float d, char e, double f, short g, double h, void *i,
               double j, int k, double l, long long m, double n, int o, float p, unsigned char q,
               double r, int s, float t)
  BODY(printf("%d %a %lld %a %d %a %d %a %p %a %d %a %lld %a %d %a %d %a %d %a\n",
              a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t);
       return c - m;)

// At -O1 clang's callee trusts its caller to have extended these.
int narrow(signed char a, unsigned char b, short c, unsigned short d, bool e) BODY(return a + b + c + d + e;)
signed char low_signed(int value) BODY(return value;)
unsigned short low_unsigned(int value) BODY(return value;)
bool is_odd(int value) BODY(return value & 1;)
float half(float value) BODY(return value / 2;)
double apply(double (*function)(double, int), int count) BODY(return function(0.5, count) + 1;)

// Each goes once where registers are free, and once where one of each kind is left.
#define STRUCTS(X)                                               \
  X(Byte, char a;) X(Three, char a[3];) X(Ints, int a, b;)       \
  X(Seven, char a[7];) X(Twelve, int a, b, c;)                   \
  X(Longs, long long a, b;) X(Float, float a;)                   \
  X(Floats, float a, b;) X(Floats3, float a, b, c;)              \
  X(Floats4, float a[4];) X(Doubles, double a, b;)               \
  X(Mixed, int a; float b;) X(IntFirst, long long a; double b;)  \
  X(FloatsFirst, float a, b; long long c;)                       \
  X(Odd, char a[21];) X(Large, int a[50];)                       \
  X(Aligned, _Alignas(16) int a[8];) X(Overaligned, _Alignas(64) int a[16];)

#define DECLARE(Name, ...)                                                             \
  typedef struct { __VA_ARGS__ } Name;                                                 \
  Name early##Name(Name value, int after)                                              \
    BODY(SHOW(value); *(char *)&value += after; return value;)                         \
  Name late##Name(int a, int b, int c, int d, int e, double f, double g, double h,     \
                  double i, double j, double k, double l, Name value, int m, float n)  \
    BODY(SHOW(value); printf("%d %a\n", a + e + m, f + l + n); return value;)          \
  void listed##Name(int count, ...)                                                    \
    BODY(va_list list; va_start(list, count);                                          \
         while (count--) { Name value = va_arg(list, Name); SHOW(value); }             \
         va_end(list);)
STRUCTS(DECLARE)

_Complex float turn(_Complex float value) BODY(return -value;)
_Complex double turn_double(_Complex double value) BODY(return -value;)

#ifdef __SIZEOF_INT128__
__int128 wide(int a, __int128 b, __int128 c, __int128 d, int e, int f, __int128 g)
  BODY(SHOW(a); SHOW(b); SHOW(c); SHOW(d); SHOW(e); SHOW(f); SHOW(g); return b * c / d + g;)
#endif

double total(const char *kinds, double first, ...)
  BODY(va_list list, copy; va_start(list, first); va_copy(copy, list);
       for (; *kinds; kinds++)
         first = 3 * first + (*kinds == 'i' ? va_arg(list, int)
                              : *kinds == 'l' ? va_arg(list, long long) : va_arg(list, double));
       vprintf("%d %g %lld\n", copy);
       va_end(copy); va_end(list); return first;)

#ifndef CALLEE
static double scale(double value, int count) { return value * count; }

int main(int one, char **arguments) {
  printf("%lld\n", many(-1, 0.1, 1LL << 40, 0.2f, -3, 0.3, -300, 0.4, (void *)64, 0.5, 5, 0.6, -7, 0.7, 8,
                        0.8f, 200, 0.9, 9, 1.1f));
  int bits = one * 0x1234F9F9;
  printf("%d\n", narrow(bits, bits, bits, bits, bits > 9));
  printf("%d %d %d %a %a\n", low_signed(bits), low_unsigned(bits), is_odd(bits), half(3), apply(scale, 7));
  // On x86-32 a result that nothing uses must still be taken off the x87 stack.
  for (int round = 0; round < 20; round++) half(round);
  printf("%a\n", half(5));

#define CALL(Name, ...)                                                             \
  {                                                                                 \
    Name given;                                                                     \
    for (int index = 0; index < sizeof given; index++) ((char *)&given)[index] = index % 50 + one; \
    Name first = early##Name(given, 5);                                             \
    Name second = late##Name(1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 6, 7, first, 6, 8);      \
    SHOW(given), SHOW(first), SHOW(second);                                         \
    listed##Name(7, given, first, given, first, given, first, second);              \
  }
  STRUCTS(CALL)

  _Complex float turned = turn(__builtin_complex(1.0f, 2.0f));
  _Complex double turned_double = turn_double(__builtin_complex(3.0, 4.0));
  SHOW(turned), SHOW(turned_double);
#ifdef __SIZEOF_INT128__
  __int128 big = (__int128)bits << 70, result = wide(1, big, -3, big >> 50, 2, 3, big + 9);
  SHOW(result);
#endif
  printf("%a\n", total("idlddidddlidddiil", 1, 2, 3.5, 1LL << 33, 4.0, 5.0, 6, 7.0, 8.0, 9.0, -10LL, 11, 12.0,
                       13.0, 14.0, 15, 16, 17LL));
}
#endif
