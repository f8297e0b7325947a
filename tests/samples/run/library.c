// Calls each part of the C library that a run has, and prints what it gives.
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void formats(void) {
  volatile double numbers[] = {0.0, -0.0, 0.5, 2.5, 1e-5, 123456.789, 1e21, 99999.95, 5e-324, INFINITY};
  for (int i = 0; i < 10; i++) {
    double x = numbers[i];
    printf("%f|%.0f|%#.0f|%e|%.2E|%g|%#g|%.14g|%a|%.1a|%+08.2f|%-9G|\n", x, x, x, x, x, x, x, x, x, x, x, x);
  }
  printf("%d|%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|%*d|\n", -7, 42, 42, -42, 1, 1, 5, 0, -4, 9);
  printf("%u|%x|%#X|%#o|%hhd|%hu|%ld|%lld|%zu|\n", -1, 255, 255, 8, 200, -1, -5L, -1LL << 40, sizeof(int));
  printf("%c|%3c|%s|%6s|%-6s|%.2s|%.*s|%%|%p\n", 'a', 'b', "text", "ab", "ab", "text", 1, "xy", (void *)0);
  char small[6];
  printf("%d %s\n", snprintf(small, sizeof small, "%d", 1234567), small);
}

static void say(const char *format, ...) {
  char line[80];
  va_list first, second;
  va_start(first, format);
  va_copy(second, first);
  vsnprintf(line, sizeof line, format, first);
  fputs(line, stdout);
  vfprintf(stdout, format, second);
  va_end(second);
  va_end(first);
}

static void conversions(void) {
  const char *volatile texts[] = {" -12x", "0x1F", "077", "1e3z", ".5", "0x1.8p1", "-inf", "x", "99999999999999999999", "1e"};
  for (int i = 0; i < 10; i++) {
    char *end, *float_end;
    errno = 0;
    long long whole = strtoll(texts[i], &end, 0);
    int error = errno;
    double real = strtod(texts[i], &float_end);
    say("%lld %d %d %g %d %llu\n", whole, error, (int)(end - texts[i]), real, (int)(float_end - texts[i]), strtoull(texts[i], 0, 16));
  }
  int count, used;
  float part;
  char word[8], set[8], letter;
  int stored = sscanf("12 , 3.5 abcdefgh a-z;q", "%d , %f %3s%*s %[a-z-];%c%n", &count, &part, word, set, &letter, &used);
  printf("%d: %d %g %s %s %c %d %d\n", stored, count, part, word, set, letter, used, sscanf("", "%d", &count));
}

static void strings(const char *text) {
  char *copy = strdup(text), joined[64] = "";
  for (char *word = strtok(copy, " ,"); word; word = strtok(0, " ,")) strncat(strcat(joined, "/"), word, 4);
  puts(joined);
  free(copy);
  printf("%zu %s %s %s %zu %zu %s\n", strlen(text), strchr(text, 'w'), strrchr(text, 'o'), strstr(text, "ee"), strspn(text, "neo"), strcspn(text, ","), strpbrk(text, "hw"));
  printf("%d %d %d\n", strcmp(text, "one") > 0, strncmp(text, "onf", 3) < 0, memcmp(text, "one", 3));
  for (int c = -1; c < 256; c += 7) printf("%d%d%d%d%02x", !!isalpha(c), !!ispunct(c), !!isspace(c), !!isxdigit(c), toupper(c));
  putchar('\n');
}

static int ascending(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

static void sorting(void) {
  int *numbers = 0, count = 0;
  srand(7);
  while (count < 100) {
    numbers = realloc(numbers, ++count * sizeof *numbers);
    numbers[count - 1] = rand() % 1000;
  }
  qsort(numbers, count, sizeof *numbers, ascending);
  int *found = bsearch(&numbers[37], numbers, count, sizeof *numbers, ascending);
  printf("%d %d %d\n", numbers[0], numbers[99], *found);
  free(numbers);
}

static void mathematics(double x) {
  int exponent;
  double whole, fraction = frexp(x, &exponent), rest = modf(x, &whole);
  printf("%.12g %.12g %.12g %.12g %.12g %.6g\n", sin(x), exp(x), log(x), pow(x, 1.5), atan2(x, 2), cosf(x));
  printf("%g %g %g %g %ld %g %d %g %g %g\n", sqrt(x), floor(-x), fmod(x, 2), fmax(x, 3), lround(x), fraction, exponent, rest, whole, ldexp(x, 3));
}

static jmp_buf landing;
static int leave(const void *left, const void *right) { longjmp(landing, 9); }
static void descend(int depth) {
  if (depth == 0) longjmp(landing, 5);
  descend(depth - 1);
  puts("never");
}

static void jumps(void) {
  int pair[] = {2, 1};
  switch (setjmp(landing)) {
    case 0: descend(3);
    case 5: puts("back"); qsort(pair, 2, sizeof(int), leave);
    case 9: puts("back through qsort");
  }
}

static void farewell(void) { puts("at exit"); }
__attribute__((constructor)) static void first(void) { puts("before main"); }
__attribute__((destructor)) static void last(void) { puts("after main"); }

int main(int count, char **arguments) {
  atexit(farewell);
  formats();
  conversions();
  strings(count > 1 ? arguments[1] : "one, two three");
  sorting();
  mathematics(count + 1.75);
  jumps();
  exit(3);
}
