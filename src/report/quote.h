// Which files the page may quote. Debug information can name any path, and a report gets passed
// around. So a file must be one of the program's, or else, once links are followed, be named like
// C or C++ and lie under the current folder or that of a program file. It is never an input.
#ifndef ASSIGNER_REPORT_QUOTE_H
#define ASSIGNER_REPORT_QUOTE_H

#include "report/report.h"

// Reads the file into an empty text and returns NULL, or says why it is not quoted.
const char *quote_read(Text *contents, const char *path, const Report *report);

#endif
