if(TARGET assigner)
  set(run ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

  file(GLOB scripts CONFIGURE_DEPENDS *.py)
  add_custom_command(OUTPUT generated.stamp DEPENDS ${scripts} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E rm -rf ${generated}
                     COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${generated}
                     COMMAND ${CMAKE_COMMAND} -E touch generated.stamp)
  add_custom_target(generated_corpus ALL DEPENDS generated.stamp)

  set(depth --audit-once)
  set(checker)
  set(sparseness 1)
  if(ASSIGNER_SANITIZE)
    set(depth --each-circuit-once)
    set(sparseness 2)
  elseif(TARGET assigner_halo2)
    # halo2's MockProver is a second checker of the tables.
    set(checker --checker "'$<TARGET_FILE:mock_checker>'")
  endif()
  if(TARGET wasm_runners)
    list(APPEND depth --wasm $<TARGET_FILE:print_signals>)
  endif()
  function(corpus_test name)
    add_test(NAME ${name} COMMAND ${run} $<TARGET_FILE:assigner> ${depth} ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS part_of_corpus COST 50)
  endfunction()

  # Most of the time goes to clang and to the widest integers.
  set(sources ${PROJECT_SOURCE_DIR}/tests/ir/source)
  file(GLOB others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/ir/*)
  list(FILTER others EXCLUDE REGEX "/(source|README\\.md)$")
  corpus_test(corpus ${others} --sample ${sparseness} ${checker})
  corpus_test(corpus_r1cs ${others} --r1cs --sample 3)
  math(EXPR source_step "5 * ${sparseness}")
  math(EXPR generated_step "7 * ${sparseness}")
  corpus_test(corpus_sources ${sources} --both --sample ${source_step} ${checker})
  corpus_test(corpus_generated ${generated} --both --sample ${generated_step} ${checker})
  if(ASSIGNER_SANITIZE)
    corpus_test(corpus_unsampled ${others} ${sources} ${generated} --both)
    set_tests_properties(corpus_unsampled PROPERTIES LABELS "slow;long;too_slow_to_sanitize")
  endif()

  add_test(NAME corpus_native COMMAND ${run} --native)
  add_test(NAME corpus_runner
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_runner.py $<TARGET_FILE:assigner>)
  # They test the cases and the runner.
  set_tests_properties(corpus_native corpus_runner PROPERTIES LABELS "independent_of_build;slow")
  set_property(TEST corpus_native APPEND PROPERTY LABELS long)
endif()
