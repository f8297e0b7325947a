// Virtual calls, cleanups and handlers. Nothing throws, as irstat writes no unwind tables.

extern "C" int printf(const char *, ...);

struct Guard {
  const char *name;
  ~Guard() { printf("left %s\n", name); }
};

struct Shape {
  virtual double area(int scale) const = 0;
};

template <int Sides> struct Polygon : Shape {
  double area(int scale) const override {
    if (scale < 0) throw scale;
    return Sides * 0.25 * scale;
  }
};

__attribute__((noinline)) double measure(const Shape &shape, int scale) {
  Guard outer{"outer"};
  double sum = scale;
  try {
    for (int round = 0; round < 3; round++) {
      Guard inner{"inner"};
      sum += shape.area(scale + round);
    }
  } catch (int wrong) {
    sum -= wrong;
  }
  return sum;
}

int main(int count, char **) {
  static Guard lasting{count ? "lasting" : ""};
  printf("%g %g\n", measure(Polygon<3>(), count), measure(Polygon<8>(), 2 * count));
}
