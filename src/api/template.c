#include "api/handles.h"
#include "assigner/inputs.h"

assigner_status assigner_program_template(const assigner_program *program, const char *entry,
                                          bool is_private, assigner_printer printer,
                                          assigner_error *error) {
    *error = (assigner_error){0};
    const IrFunction *function = ir_find_entry(program->module, entry, error);
    bool has_entries = false;
    for (uint32_t i = 0; function && i < function->parameter_count; i++) {
        has_entries = has_entries || inputs_has_entry(&function->parameters[i], is_private);
    }
    Text text = {0};
    if (has_entries && inputs_write_template(&text, program->module, function, is_private, error)) {
        printer_write(printer, &text);
    }
    text_free(&text);
    return error->status;
}

assigner_status assigner_program_single_template(const assigner_program *program, const char *entry,
                                                 assigner_printer printer, assigner_error *error) {
    *error = (assigner_error){0};
    const IrFunction *function = ir_find_entry(program->module, entry, error);
    Text text = {0};
    if (function && inputs_write_single_template(&text, program->module, function, error)) {
        printer_write(printer, &text);
    }
    text_free(&text);
    return error->status;
}

assigner_status assigner_program_privacy(const assigner_program *program, const char *entry,
                                         assigner_printer printer, assigner_error *error) {
    *error = (assigner_error){0};
    const IrFunction *function = ir_find_entry(program->module, entry, error);
    if (function) {
        inputs_print_privacy(function, printer, error);
    }
    return error->status;
}
