if(TARGET assigner)
  set(python ${Python3_EXECUTABLE} -B)
  set(run ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

  file(GLOB scripts CONFIGURE_DEPENDS *.py)
  add_custom_command(OUTPUT generated.stamp DEPENDS ${scripts} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E rm -rf ${generated}
                     COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${generated}
                     COMMAND ${CMAKE_COMMAND} -E touch generated.stamp)
  add_custom_target(generated_corpus ALL DEPENDS generated.stamp)

  add_test(NAME corpus COMMAND ${run} $<TARGET_FILE:assigner>)
  add_test(NAME corpus_generated COMMAND ${run} $<TARGET_FILE:assigner> ${generated})
  add_test(NAME corpus_r1cs COMMAND ${run} $<TARGET_FILE:assigner> --r1cs)
  add_test(NAME corpus_generated_r1cs COMMAND ${run} $<TARGET_FILE:assigner> --r1cs ${generated})
  add_test(NAME corpus_native COMMAND ${run} --native)
  add_test(NAME corpus_runner
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_runner.py $<TARGET_FILE:assigner>)
  # It does not run assigner, so a second build need not repeat it.
  set_tests_properties(corpus_native PROPERTIES LABELS independent_of_build)
  set_tests_properties(corpus_r1cs corpus_generated_r1cs PROPERTIES LABELS too_slow_to_sanitize)
endif()
