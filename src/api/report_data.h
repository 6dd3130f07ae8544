// Turns a run into the plain data of a report. Each function fills in its members, with memory from
// the arena, and is false when that runs out.
#ifndef ASSIGNER_API_REPORT_DATA_H
#define ASSIGNER_API_REPORT_DATA_H

#include "api/handles.h"
#include "report/report.h"

MUST_USE bool gather_sites(Report *report, const assigner_run *run, Arena *arena);
MUST_USE bool gather_tables(Report *report, const assigner_run *run, Arena *arena);
MUST_USE bool gather_values(Report *report, assigner_run *run, Arena *arena);

#endif
