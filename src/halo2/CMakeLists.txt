assigner_stage(halo2 plonk)
if(TARGET assigner_halo2)
  add_dependencies(halo2 assigner_halo2)
endif()
set_source_files_properties(bridge.c PROPERTIES COMPILE_DEFINITIONS
  "HAS_BRIDGE=$<TARGET_EXISTS:assigner_halo2>;RUST_VERSION=\"${ASSIGNER_RUST_VERSION}\"")
# For anonymous mappings and retrying.
set_source_files_properties(cache.c footprint.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
