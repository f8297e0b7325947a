// Inline assembly, with the constraints that libraries use.
#include <stdio.h>

typedef int four __attribute__((vector_size(16)));
volatile unsigned seed = 12345;
unsigned counter;

__asm__(".globl forty_two\nforty_two: movl $42, %eax\nret");
int forty_two(void);

int main(void) {
  unsigned a = seed, b = seed * 7, c, d, e, f;
  for (int round = 0; round < 3; round++) {
    __asm__(".p2align 4");
    __asm__("cmp %1, %2\ncmova %3, %0" : "+r"(a) : "r"(b), "r"(a), "rm"(b + 1));
    __asm__("mov %1, %0; add %2, %0" : "=&r"(c) : "r"(a), "g"(b));
    __asm__("lock; xaddl %0, %1" : "+r"(c), "+m"(counter));
    __asm__("mull %3" : "=a"(d), "=d"(e) : "0"(c), "rm"(b) : "cc");
    __asm__("roll %1, %0 # a comment; and more" : "+r"(d) : "I"(5));
    __asm__("xchgb %b0, %h0" : "+Q"(e));
    __asm__("leal %c2(%1), %0" : "=r"(f) : "r"((unsigned long)e), "i"(100));
    __asm__("xorl %%ebx, %%ebx; xorl %%esi, %%esi; xorl %%ecx, %%ecx" ::: "ebx", "esi", "ecx");
    __asm__("1: shrl $1, %0\n jc 1b\n jmp skip%=\n ud2\nskip%=:" : "+r"(b));
    __asm__("{incl %0|inc %0}" : "+r"(b));
    unsigned char is_set, low;
    __asm__("btl %2, %1" : "=@ccc"(is_set) : "r"(d), "Ir"(round));
    __asm__("movb %1, %0" : "=q"(low) : "m"(counter));
    printf("%u %u %u %u %u %u %u %u\n", a, b, c, d, e, f, is_set, low);
  }
  __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(0), "c"(0));
  char from[] = "copied", to[8] = "", *source = from, *target = to;
  unsigned long length = sizeof from;
  __asm__ volatile("rep movsb" : "+S"(source), "+D"(target), "+c"(length) : : "memory");
  double root = seed;
  four lanes = {seed, 2, 3, 4};
  __asm__("sqrtsd %0, %0" : "+x"(root));
  __asm__("paddd %1, %0" : "+x"(lanes) : "x"(lanes));
  printf("%x %s %f %d %d %d\n", b, to, root, lanes[0], lanes[3], forty_two());
}
