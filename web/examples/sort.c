static void swap(int *a, int *b) {
  int kept = *a;
  *a = *b;
  *b = kept;
}

void insertion_sort(int *items, int count) {
  for (int next = 1; next < count; next++)
    for (int at = next; at > 0 && items[at] < items[at - 1]; at--)
      swap(&items[at], &items[at - 1]);
}

int binary_search(const int *items, int count, int wanted) {
  int low = 0, high = count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (items[middle] < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && items[low] == wanted ? low : -1;
}

double mean(const int *items, int count) {
  long long sum = 0;
  for (int at = 0; at < count; at++)
    sum += items[at];
  return count ? (double)sum / count : 0.0;
}
