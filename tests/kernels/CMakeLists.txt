assigner_unit_tests(field)

add_executable(compare_kernels targets/compare.c)
target_link_libraries(compare_kernels PRIVATE kernels_test_helpers)

if(TARGET assigner)
  foreach(name command run constant_time instruction_counts)
    add_test(NAME kernels_${name}
             COMMAND ${CMAKE_COMMAND} -E env ASSIGNER=$<TARGET_FILE:assigner>
                     COMPARE_KERNELS=$<TARGET_FILE:compare_kernels>
                     ${python} ${CMAKE_CURRENT_SOURCE_DIR}/targets/test_${name}.py)
  endforeach()
  # They examine generated code, which is the same whichever way the generator was built.
  set_tests_properties(kernels_run kernels_constant_time kernels_instruction_counts
                       PROPERTIES LABELS "independent_of_build;slow")
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/bench/kernels bench)
