// Runs each generated function on numbers at the edges of every width, and prints a hash of its results.

#include <stdint.h>
#include <stdio.h>
#include <string.h>

extern void (*const functions[])(void *in, void *out);

static uint64_t state = 1;

static uint64_t next(void) {
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

static void fill(uint64_t words[2]) {
  static const int tops[] = {0, 2, 7, 12, 15, 23, 30, 31, 32, 47, 62, 63, 64, 99, 127};
  int top = tops[next() % 15];
  double number = (int64_t)next() >> next() % 64;
  float small = number / 4;
  words[0] = next(), words[1] = next();
  switch (next() % 8) {
  case 0: words[0] = words[1] = 0, words[top / 64] = 1ull << top % 64; break;
  case 1: words[0] = words[1] = -1, words[top / 64] ^= 1ull << top % 64; break;
  case 2: words[0] = next() % 5 - 2, words[1] = (int64_t)words[0] >> 63; break;
  case 3: words[0] = words[1] = -(next() % 2); break;
  case 4: memcpy(words, &number, sizeof number); break;
  case 5: memcpy(words, &small, sizeof small); break;
  }
}

int main(void) {
  for (int number = 0; functions[number]; number++) {
    uint64_t hash = 0;
    for (int round = 0; round < 300; round++) {
      _Alignas(16) uint64_t words[8 + 32][2] = {0};
      for (int index = 0; index < 8; index++) fill(words[index]);
      functions[number](words, words + 8);
      for (int index = 0; index < 80; index++) {
        hash = (hash ^ words[index / 2][index % 2]) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 29;
      }
    }
    printf("f%d %llx\n", number, (unsigned long long)hash);
  }
}
