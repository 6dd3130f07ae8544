// The scout's program, read back from the arguments of its advice.
#ifndef ASSIGNER_TRACE_SCOUT_PROGRAM_H
#define ASSIGNER_TRACE_SCOUT_PROGRAM_H

#include "trace/scout.h"

typedef struct {
    const NumList *arguments;
    size_t next;
    bool is_damaged;
} ArgumentReader;

// Past the end, or above `most`, these give zero and mark the reader.
Num scout_read_number(ArgumentReader *reader);
uint32_t scout_read_count(ArgumentReader *reader, uint64_t most);

// Each segment's trace has only nodes, without bounds, and no list of actions.
typedef struct {
    ScoutHeading heading;
    ScoutSegment *segments;
    Trace *traces;
} ScoutProgram;

// The program is the caller's to free in any case.
MUST_USE bool scout_program_read(ScoutProgram *program, ArgumentReader *reader, NumPool *numbers);
void scout_program_free(ScoutProgram *program);

#endif
