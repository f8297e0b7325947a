// Prints the order in which destructors and handlers run.

extern "C" int printf(const char *, ...);

struct Noisy {
  long values[4];
  ~Noisy() { printf("drop %ld\n", values[0]); }
};

struct Plain {
  long values[4];
};

static long inner(Plain copy) {
  Noisy guard{{++copy.values[0]}};
  if (copy.values[0] % 3 == 0) throw 1;
  if (copy.values[0] % 4 == 0) throw 2.5;
  return copy.values[0];
}

static long middle(long n) {
  Noisy guard{{-n}};
  Plain plain{{n}};
  try {
    return inner(plain) + plain.values[0];
  } catch (int) {
    if (n > 6) throw;
    return -1;
  }
}

int main() {
  for (long n = 0; n < 12; n++) {
    long stage = 0;
    try {
      stage = middle(n);
      printf("sum %ld\n", stage + middle(n + 1));
    } catch (double) {
      printf("double at %ld\n", stage);
    } catch (...) {
      printf("other at %ld\n", stage);
    }
  }
}
