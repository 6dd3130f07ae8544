find_package(Threads REQUIRED)
assigner_stage(witness field support Threads::Threads)
# For the affinity mask, huge pages and fallocate.
set_source_files_properties(workers.c pages.c image.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
