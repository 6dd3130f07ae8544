assigner_unit_tests(field)
add_subdirectory(${PROJECT_SOURCE_DIR}/bench/kernels bench EXCLUDE_FROM_ALL)
