// Loops over memory: a sieve, an insertion sort and a product of matrices.

enum { SIEVE = 600000, SORTED = 2500, SIDE = 110 };

static char is_composite[SIEVE];
static unsigned keys[SORTED];
static double left[SIDE][SIDE], right[SIDE][SIDE], product[SIDE][SIDE];

int main(void) {
  unsigned primes = 0, state = 1;
  for (int number = 2; number < SIEVE; number++) {
    if (is_composite[number]) continue;
    primes++;
    for (int multiple = 2 * number; multiple < SIEVE; multiple += number) is_composite[multiple] = 1;
  }

  for (int count = 0; count < SORTED; count++) {
    int place = count;
    state = state * 1664525 + 1013904223;
    for (; place > 0 && keys[place - 1] > state; place--) keys[place] = keys[place - 1];
    keys[place] = state;
  }

  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++) left[row][column] = right[column][row] = keys[row + column] >> 24;
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      for (int index = 0; index < SIDE; index++) product[row][column] += left[row][index] * right[index][column];
  return primes + product[7][9] == 0;
}
