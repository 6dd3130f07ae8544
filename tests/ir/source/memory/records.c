// Structs, rows and pointers in arrays, at private indices.
// FLAGS: -DCOUNT=4
// RUN: private [0, 3] => 3 0 0 200 200 301
// RUN: private [2, 2] => 2 1004 3 105 200 600
// FLAGS: -DCOUNT=40
// RUN: private [39, 7] => 7 39 3 200 200 1822
// RUN: private [12, 12] => 12 1012 3 490 200 300
typedef struct {
    long values[6];
} Results;

typedef struct {
    char tag;
    short row[3];
    long *owner;
    int amount;
} Record;

static long even = 100;
static long odd[2] = {200, 300};
static Record records[COUNT];

[[circuit]] Results shuffle([[private_input]] unsigned a, [[private_input]] unsigned b) {
    for (int i = 0; i < COUNT; i++) {
        records[i] = (Record){i, {i, -i, 2 * i}, i % 2 ? &odd[i / 2 % 2] : &even, i * i};
    }
    Record moved = records[a];
    records[a] = records[b];
    records[b] = moved;
    records[a].row[b % 3] += 1000;
    *records[a].owner += records[b].amount + 1;
    records[b].owner = &odd[1];
    *records[2].owner *= 2;
    return (Results){
        {records[a].tag, records[b].row[a % 3], records[3].row[0], even, odd[0], odd[1]}};
}
