#include <stdio.h>

void scale(int *values, int count, int a, int b) {
  for (int i = 0; i < count; i++)
    values[i] = values[i] * (a * b + 1);
}

int values[100] = {1, 2, 3};

int main(int argc, char **argv) {
  scale(values, 100, argc, 6);
  printf("%d\n", values[2]);
}
