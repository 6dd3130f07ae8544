assigner_stage(backend circuit)
# For fallocate.
set_source_files_properties(image.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
add_subdirectory(plonk)
add_subdirectory(r1cs)
