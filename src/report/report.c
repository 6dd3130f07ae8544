// The page is fixed text around one JSON object, so nothing from a program is ever markup.
#include "report/report.h"

#include <inttypes.h>

#include "report/literal.h"
#include "report/parts.h"
#include "report_page.h"

static void write_value(Text *json, const ReportValue *value) {
    text_printf(json, "{\"name\":");
    literal_write(json, value->name);
    text_printf(json, ",\"remark\":");
    literal_write(json, value->remark);
    text_printf(json, ",\"string\":");
    literal_write(json, value->string);
    text_printf(json, ",\"leftOut\":%zu,\"leaves\":[", value->leaves_left_out);
    for (size_t i = 0; i < value->leaf_count; i++) {
        literal_separate(json);
        literal_write(json, value->leaves[i]);
    }
    text_printf(json, "]}");
}

static void write_values(Text *json, const Report *report) {
    text_printf(json, ",\"parametersLeftOut\":%zu,\"parameters\":[", report->parameters_left_out);
    for (size_t i = 0; i < report->parameter_count; i++) {
        literal_separate(json);
        write_value(json, &report->parameters[i]);
    }
    text_printf(json, "],\"results\":");
    write_value(json, &report->results);
}

static void write_summary(Text *json, const Report *report) {
    text_printf(json, "\"entry\":");
    literal_write(json, report->entry);
    text_printf(json, ",\"field\":");
    literal_write(json, report->field);
    text_printf(json, ",\"isPartial\":%s", report->is_partial ? "true" : "false");
    text_printf(json, ",\"isR1cs\":%s,\"size\":%" PRIu64 ",\"sizes\":[",
                report->is_r1cs ? "true" : "false", report->size);
    for (size_t i = 0; i < report->size_count; i++) {
        literal_separate(json);
        text_printf(json, "[");
        literal_write(json, report->sizes[i].name);
        text_printf(json, ",%" PRIu64 "]", report->sizes[i].value);
    }
    text_printf(json, "]");
}

void report_write(Text *page, const Report *report) {
    text_append(page, (const char *)PAGE_HEAD, sizeof PAGE_HEAD);
    text_printf(page, "{");
    write_summary(page, report);
    write_values(page, report);
    text_printf(page, ",\n\"frames\":");
    flame_write(page, report);
    text_printf(page, ",\n\"files\":");
    listing_write(page, report);
    text_printf(page, ",\n\"tablesLeftOut\":%zu,\"tables\":", report->tables_left_out);
    map_write(page, report);
    text_printf(page, "}");
    text_append(page, (const char *)PAGE_TAIL, sizeof PAGE_TAIL);
}
