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

  function(corpus_test name)
    set(depth --audit)
    if(ASSIGNER_SANITIZE)
      set(depth --each-circuit-once)
    endif()
    add_test(NAME ${name} COMMAND ${run} $<TARGET_FILE:assigner> ${depth} ${ARGN})
  endfunction()
  # halo2's MockProver is a second checker of the tables.
  set(checker)
  if(TARGET assigner_halo2 AND NOT ASSIGNER_SANITIZE)
    set(checker --checker "'$<TARGET_FILE:mock_checker>'")
  endif()
  corpus_test(corpus ${checker})
  corpus_test(corpus_generated ${generated} ${checker})
  corpus_test(corpus_r1cs --r1cs)
  corpus_test(corpus_generated_r1cs --r1cs ${generated})
  add_test(NAME corpus_native COMMAND ${run} --native)
  add_test(NAME corpus_runner
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_runner.py $<TARGET_FILE:assigner>)
  # It does not run assigner, so a second build need not repeat it.
  set_tests_properties(corpus_native PROPERTIES LABELS independent_of_build)
  set_tests_properties(corpus_r1cs corpus_generated_r1cs PROPERTIES LABELS too_slow_to_sanitize)
endif()
