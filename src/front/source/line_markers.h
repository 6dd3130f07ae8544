// The lines by which preprocessed text says where it comes from: # 1 "a.h" 1 3
#ifndef ASSIGNER_FRONT_SOURCE_LINE_MARKERS_H
#define ASSIGNER_FRONT_SOURCE_LINE_MARKERS_H

#include "front/source/tokens.h"

typedef struct {
    SourceToken quoted_path;
    bool enters; // an #include starts here
    bool leaves; // or has ended
    bool is_system;
} LineMarker;

// False unless one starts at this token.
bool line_marker_read(LineMarker *marker, SourceToken at);

// Replaces `path`.
void line_marker_path(const LineMarker *marker, Text *path);

#endif
