// Exceptions through cleanups, rethrows, specifications and frames of every shape.
extern "C" int printf(const char *, ...);

struct Base { int code; virtual ~Base() {} };
struct Derived : Base { explicit Derived(int given) { code = given; } };
struct Noisy { int number; ~Noisy() { printf("drop %d\n", number); } };
struct Large { int words[9]; };

__attribute__((noinline)) Large fail(int how) {
  Noisy noisy{how};
  if (how == 1) throw 7;
  if (how == 2) throw Derived(9);
  if (how == 3) throw 2.5;
  if (how == 4) throw "text";
  return Large{{how}};
}

__attribute__((noinline)) int specified(int how) throw(int, Base, double, const char *) {
  volatile char *room = (char *)__builtin_alloca(how + 1);
  room[how] = 3;
  Noisy noisy{10 + how};
  return fail(how).words[0] + room[how];
}

__attribute__((noinline)) int passing(int how, long a, long b, long c, double d) {
  int step = 0;
  try {
    step += specified(0), a += step;
    step += specified(how), b ^= a, d *= 2;
    step += specified(5);
  } catch (const Base &error) {
    printf("base %d at %d\n", error.code, step);
    throw;
  } catch (int number) {
    return number + step + a * b - c + d;
  }
  return step + a + b + c;
}

int main() {
  long sum = 1;
  for (int how = 0; how < 6; how++) {
    try {
      sum = sum * 3 + passing(how, sum, how * 5, sum ^ how, sum / 4.0);
    } catch (const Derived &error) {
      sum += error.code;
    } catch (double number) {
      sum += number * 2;
    } catch (...) {
      sum = -sum;
    }
    printf("%d: %ld\n", how, sum);
  }
}
