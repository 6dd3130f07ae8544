// Proves what a private program for a small stack machine makes of a public number.
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

enum { HALT, PUSH, ADD, MULTIPLY, SWAP, OVER, DECREMENT, JUMP_IF_NOT_ZERO, DROP };
enum { CODE_BYTES = 16, STACK_WORDS = 8, MOST_STEPS = 64 };

typedef struct {
    uint8_t bytes[CODE_BYTES];
} Program;

// A step outside the code or the stack is out of bounds, so no proof exists for it.
[[circuit]] uint32_t run(uint32_t argument, [[private_input]] Program program) {
    uint32_t stack[STACK_WORDS] = {0, argument};
    uint8_t top = 1;
    uint8_t next = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        // Each access at a private index costs, so all instructions share these.
        uint8_t opcode = program.bytes[next] & 15;
        uint8_t operand = program.bytes[next] >> 4;
        uint32_t first = stack[top];
        uint32_t second = stack[top - 1];
        uint32_t result = first;
        next++;
        switch (opcode) {
        case HALT:
            return first;
        case PUSH:
        case OVER:
            result = opcode == PUSH ? operand : second;
            top++;
            break;
        case ADD:
        case MULTIPLY:
            result = opcode == ADD ? first + second : first * second;
            top--;
            break;
        case SWAP:
            stack[top - 1] = first;
            result = second;
            break;
        case DECREMENT:
            result = first - 1;
            break;
        case JUMP_IF_NOT_ZERO:
            next = first ? operand : next;
            break;
        default:
            assert(opcode == DROP);
            result = second;
            top--;
        }
        stack[top] = result;
    }
    abort(); // it did not halt in time
}
