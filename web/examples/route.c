struct point { int x, y; };

int distance(const struct point *from, const struct point *to);
int nearest(const struct point *points, int count, const struct point *to);
int checksum(const struct point *points, int count);
void describe(const struct point *point);

int route_length(const struct point *stops, int count) {
  int length = 0;
  for (int at = 1; at < count; at++)
    length += distance(&stops[at - 1], &stops[at]);
  return length;
}

int report(const struct point *stops, int count, const struct point *home) {
  describe(&stops[nearest(stops, count, home)]);
  return checksum(stops, count);
}
