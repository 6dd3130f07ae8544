// The lines of an error, as data.
#include "support/diag.h"

assigner_diagnostic assigner_error_diagnostic(const assigner_error *error, size_t index) {
    return diag_get(error, index);
}

void assigner_error_add(assigner_error *error, assigner_diagnostic diagnostic) {
    diag_add(error, diagnostic);
}

const char *assigner_severity_name(assigner_severity severity) {
    return diag_severity_name(severity);
}
