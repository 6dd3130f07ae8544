// Each of these appends one JSON array of the page's data, in the form that page.js describes.
#ifndef ASSIGNER_REPORT_PARTS_H
#define ASSIGNER_REPORT_PARTS_H

#include "report/report.h"

void flame_write(Text *json, const Report *report);
void listing_write(Text *json, const Report *report);
void map_write(Text *json, const Report *report);

#endif
