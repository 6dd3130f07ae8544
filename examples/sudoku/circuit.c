// Proves that a sudoku has a solution, without showing it. A zero in the puzzle is an empty cell.
#include <assert.h>
#include <stdint.h>

typedef struct {
    uint8_t cells[9][9];
} Grid;

[[circuit]] void solves(Grid puzzle, [[private_input]] Grid solution) {
    uint32_t rows[9] = {0};
    uint32_t columns[9] = {0};
    uint32_t boxes[9] = {0};
    for (int row = 0; row < 9; row++) {
        for (int column = 0; column < 9; column++) {
            uint8_t given = puzzle.cells[row][column];
            uint8_t digit = solution.cells[row][column];
            assert(digit >= 1 && digit <= 9);
            assert(given == 0 || given == digit);
            uint32_t bit = 1U << (digit - 1);
            rows[row] += bit;
            columns[column] += bit;
            boxes[row / 3 * 3 + column / 3] += bit;
        }
    }
    // Nine powers of two add up to nine set bits only if all differ. Sums cost less than ORs.
    for (int i = 0; i < 9; i++) {
        assert(rows[i] == 0x1ff && columns[i] == 0x1ff && boxes[i] == 0x1ff);
    }
}
