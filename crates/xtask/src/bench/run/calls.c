// Calls a lot: by recursion, through a pointer, and with the address of a local.

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__attribute__((noinline)) static void add(int *sum, int term) { *sum += term; }

static int twice(int value) {
  int sum = value;
  add(&sum, value);
  return sum % 1009;
}

int (*volatile step)(int) = twice;

int main(void) {
  int value = fibonacci(29);
  for (int round = 0; round < 1000000; round++) value = step(value);
  return value == 0;
}
