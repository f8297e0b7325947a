// C++ that needs only `new` and `delete`.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <vector>

struct Shape {
  virtual ~Shape() { std::puts("gone"); }
  virtual int area() const = 0;
};

struct Square : Shape {
  int side;
  explicit Square(int side) : side(side) {}
  int area() const override { return side * side; }
};

static Square unit(1);

int main() {
  static std::vector<std::unique_ptr<Shape>> shapes;
  for (int side : {5, 2, 9, 4}) shapes.push_back(std::make_unique<Square>(side));
  std::sort(shapes.begin(), shapes.end(), [](auto &left, auto &right) { return left->area() < right->area(); });
  for (auto &shape : shapes) std::printf("%d\n", shape->area() + unit.area());
}
