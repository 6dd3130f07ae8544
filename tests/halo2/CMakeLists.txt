if(NOT TARGET assigner_halo2)
  add_executable(test_halo2_absent absent/test_halo2_absent.c)
  target_link_libraries(test_halo2_absent PRIVATE halo2 plonk_test_helpers)
  add_test(NAME test_halo2_absent COMMAND test_halo2_absent)
  return()
endif()

set(programs ${CMAKE_CURRENT_SOURCE_DIR}/programs)
foreach(name kinds products)
  add_custom_command(OUTPUT ${name}.crct ${name}.tbl VERBATIM
    DEPENDS assigner ${programs}/${name}.c ${programs}/${name}.json ${programs}/public.json
    COMMAND assigner -b ${programs}/${name}.c -i ${programs}/public.json -p ${programs}/${name}.json
            -c ${name}.crct -t ${name}.tbl)
endforeach()
add_custom_target(halo2_test_tables ALL DEPENDS kinds.tbl products.tbl)

add_compile_definitions(TABLES="${CMAKE_CURRENT_BINARY_DIR}" _GNU_SOURCE)
assigner_unit_tests(halo2 plonk_test_helpers)
set_tests_properties(test_halo2_secrecy PROPERTIES LABELS "slow;too_slow_to_sanitize")

add_executable(mock_checker checker/mock_checker.c)
target_link_libraries(mock_checker PRIVATE halo2)

# The sanitizers reserve more addresses than any limit allows.
if(NOT ASSIGNER_SANITIZE)
  assigner_python_test(halo2_memory_limits test_memory_limits)
endif()
