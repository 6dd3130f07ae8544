assigner_stage(witness field support)
# For huge pages and fallocate.
set_source_files_properties(pages.c image.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
