namespace util {
struct Full {};

template <typename T, int Capacity> struct Stack {
  T items[Capacity];
  int size = 0;

  void push(T item) {
    if (size == Capacity)
      throw Full{};
    items[size++] = item;
  }

  T sum() const {
    T total{};
    for (int at = 0; at < size; at++)
      total += items[at];
    return total;
  }
};
} // namespace util

namespace shapes {
struct Shape {
  virtual double area() const = 0;
  virtual int corners() const = 0;
};

double area_per_corner(const Shape *const *shapes, int count) {
  util::Stack<double, 16> areas;
  util::Stack<int, 16> corners;
  try {
    for (int at = 0; at < count; at++) {
      areas.push(shapes[at]->area());
      corners.push(shapes[at]->corners());
    }
  } catch (util::Full) {
    return -1;
  }
  return areas.sum() / corners.sum();
}
} // namespace shapes
