int printf(const char *, ...);

struct point { int x, y; };

static int magnitude(int value) { return value < 0 ? -value : value; }

int distance(const struct point *from, const struct point *to) {
  return magnitude(from->x - to->x) + magnitude(from->y - to->y);
}

int nearest(const struct point *points, int count, const struct point *to) {
  int best = 0;
  for (int at = 1; at < count; at++)
    if (distance(&points[at], to) < distance(&points[best], to))
      best = at;
  return best;
}

/* Few instructions, so it is imported. Many calls, so it is too dear to inline. */
void describe(const struct point *point) {
  printf("point\n");
  printf("  x: %d\n", point->x);
  printf("  y: %d\n", point->y);
  printf("  x is %s\n", point->x % 2 ? "odd" : "even");
  printf("  y is %s\n", point->y % 2 ? "odd" : "even");
  printf("  sum: %d\n", point->x + point->y);
  printf("  product: %d\n", point->x * point->y);
  printf("end\n");
}

#define MIX(value) sum = (sum << 5) + (sum >> 27) + (value)

/* Too long to import. */
int checksum(const struct point *points, int count) {
  unsigned sum = 0;
  for (int at = 0; at < count; at++) {
    MIX(points[at].x); MIX(points[at].y); MIX(points[at].x >> 8);
    MIX(points[at].y >> 8); MIX(points[at].x >> 16); MIX(points[at].y >> 16);
  }
  return sum;
}
