// Jumps to the right frame, with the right value; and to frames that are gone.
// RUN: private [0, 0] => 0 0 0 11
// RUN: private [1, 0] => 0 1 0 1
// RUN: private [1, -7] => 0 -7 0 1
// RUN: private [2, 3] => 3 0 0 1
// RUN: private [2, 9] => -1 0 0 1
// RUN: private [3, 0] => 0 0 1 11
// RUN: private [3, 2] => 0 0 300 11
// RUN: private [4, 0] => exit 1 at "longjmp(kept, 1)" "returned"
// RUN: private [5, 0] => exit 1 at "longjmp(kept, 2)" "longjmp has no setjmp"
#include <setjmp.h>

typedef struct {
    long outer, inner, frame, steps;
} Results;

static sigjmp_buf top;
static jmp_buf kept;
static long steps;

static void work(jmp_buf near, int how, int value) {
    steps++;
    if (how == 1) {
        longjmp(near, value);
    }
    if (how == 2) {
        siglongjmp(top, value);
    }
    steps += 10;
}

static int guarded(void (*task)(jmp_buf, int, int), int how, int value) {
    jmp_buf near;
    int status = setjmp(near);
    if (status == 0) {
        task(near, how, value);
    }
    return status;
}

// One setjmp, in three frames.
static int descend(jmp_buf *buffers, int depth, int target) {
    if (depth == 3) {
        longjmp(buffers[target], 1);
    }
    if (setjmp(buffers[depth])) {
        return depth + 1;
    }
    return 10 * descend(buffers, depth + 1, target);
}

// The second call is not the one that filled the buffer.
static void visit(int fills) {
    if (fills) {
        if (setjmp(kept)) {
            return;
        }
    } else {
        longjmp(kept, 1);
    }
}

static Results attempt(int how, int value) {
    jmp_buf buffers[3];
    switch (sigsetjmp(top, 0)) {
    case 0:
        break;
    case 3:
        return (Results){3, 0, 0, steps};
    default:
        return (Results){-1, 0, 0, steps};
    }
    int inner = guarded(work, how, value);
    int frame = how == 3 ? descend(buffers, 0, value) : 0;
    visit(1);
    if (how == 4) {
        visit(0);
    }
    return (Results){0, inner, frame, steps};
}

[[circuit]] Results run([[private_input]] int how, [[private_input]] int value) {
    Results results = attempt(how, value);
    if (how == 5) {
        longjmp(kept, 2);
    }
    return results;
}
