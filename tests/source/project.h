// A temporary folder of sources, which is the current folder for the length of a test.
#ifndef ASSIGNER_TESTS_SOURCE_PROJECT_H
#define ASSIGNER_TESTS_SOURCE_PROJECT_H

#include "front/source/source.h"
#include "testing.h"

int project_enter(void **state);
int project_leave(void **state);

#define PROJECT_TEST(name) cmocka_unit_test_setup_teardown(name, project_enter, project_leave)

void write_file(const char *path, const char *contents);

// These fail the test rather than return NULL.
IrModule *build(assigner_sources files);
IrModule *build_one(const char *path, const char *contents, unsigned optimization);
const IrFunction *entry_of(const IrModule *module, const char *name);

void expect_text(const char *text, const char *part);

#endif
