// Serves compare.c's calls on Linux. It has no C library, so no cross toolchain is needed.
#include "kernels/call.h"

enum { BLOCK_LIMBS = 1 << 15 };

#ifdef __x86_64__
enum { READ = 0, WRITE = 1, EXIT = 60 };
#define TRAP "syscall"
#define NUMBER "rax"
#define FIRST "rdi"
#define SECOND "rsi"
#define THIRD "rdx"
#define RESULT "rax"
#define CLOBBERED "memory", "rcx", "r11"
#define ENTRY __attribute__((force_align_arg_pointer))
#elif defined(__aarch64__)
enum { READ = 63, WRITE = 64, EXIT = 93 };
#define TRAP "svc 0"
#define NUMBER "x8"
#define FIRST "x0"
#define SECOND "x1"
#define THIRD "x2"
#define RESULT "x0"
#define CLOBBERED "memory"
#define ENTRY
#else
enum { READ = 63, WRITE = 64, EXIT = 93 };
#define TRAP "ecall"
#define NUMBER "a7"
#define FIRST "a0"
#define SECOND "a1"
#define THIRD "a2"
#define RESULT "a0"
#define CLOBBERED "memory"
#define ENTRY
#endif

static long system_call(long number, long first, void *second, size_t third) {
    register long number_in __asm__(NUMBER) = number;
    register long first_in __asm__(FIRST) = first;
    register void *second_in __asm__(SECOND) = second;
    register size_t third_in __asm__(THIRD) = third;
    register long result __asm__(RESULT);
    __asm__ volatile(TRAP
                     : "=r"(result)
                     : "r"(number_in), "r"(first_in), "r"(second_in), "r"(third_in)
                     : CLOBBERED);
    return result;
}

static void transfer(long direction, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        long moved = system_call(direction, direction == WRITE, (char *)bytes + done, size - done);
        if (moved <= 0) {
            system_call(EXIT, moved < 0, NULL, 0);
        }
        done += (size_t)moved;
    }
}

// GPU code that was retargeted to this processor finds its place in the grid here.
#ifdef EMULATE_GRID
enum { GROUPS = 2, GROUP_SIZE = 3 };
uint32_t grid_thread;
uint32_t grid_group;
#else
enum { GROUPS = 1, GROUP_SIZE = 1 };
static uint32_t grid_thread;
static uint32_t grid_group;
#endif

// clang-format off
#define EACH_KERNEL(X) \
    X(add) X(sub) X(neg) X(mul) X(square) X(to_montgomery) X(from_montgomery) X(invert) \
    X(add_array) X(sub_array) X(neg_array) X(mul_array) X(square_array) X(to_montgomery_array) \
    X(from_montgomery_array) X(scale_array)
// clang-format on

// The test includes the generated header as well, which must agree with these declarations.
#define DECLARE(name) extern __typeof__(*(FieldKernels){0}.name) fp_##name;
EACH_KERNEL(DECLARE)

#define MEMBER(name) .name = fp_##name,
static const FieldKernels kernels = {EACH_KERNEL(MEMBER)};

ENTRY void serve(void);
ENTRY void serve(void) {
    Limb block[BLOCK_LIMBS];
    for (;;) {
        static KernelCall call;
        transfer(READ, &call, sizeof call);
        if (call.length > BLOCK_LIMBS) {
            system_call(EXIT, 1, NULL, 0);
        }
        transfer(READ, block, call.length * sizeof *block);
        for (uint32_t i = 0; i < (call.over_arrays ? GROUPS * GROUP_SIZE : 1); i++) {
            grid_thread = i % GROUP_SIZE;
            grid_group = i / GROUP_SIZE;
            perform_call(&kernels, &call, block);
        }
        transfer(WRITE, block, call.length * sizeof *block);
    }
}
