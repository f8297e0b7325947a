// Frames of each shape that LLVM makes, and spills inside and outside loops.

void use(void *);
int next(int);

int leaf(int a) { return a + 1; }

int one_word(int a) { return next(a) + 1; }

int late_prologue(int a, int *b) { return a < 0 ? a : next(a) + *b; }

void aligned(void) { _Alignas(64) char bytes[100]; use(bytes); }

void two_pages(void) { char bytes[8300]; use(bytes); }

void many_pages(void) { char bytes[100000]; use(bytes); }

int dynamic(int size) { char bytes[size]; use(bytes); return size; }

double crowded(int rounds, double scale) {
  int a = next(0), b = next(1), c = next(2), d = next(3), e = next(4), f = next(5), g = next(6);
  for (int outer = 0; outer < rounds; outer++)
    for (int inner = next(outer); inner > 0; inner--)
      a += next(b), b ^= next(c), c -= next(d), d |= next(e), e += next(f), f ^= next(g), g += a, scale *= a;
  return scale + a + b + c + d + e + f + g;
}
