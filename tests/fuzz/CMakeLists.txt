# fuzz_NAME.c is a libFuzzer target, whose seeds are in seeds/NAME. An ordinary build gives it a
# driver that tries a fixed series of mutations; `run` builds it with libFuzzer.
option(ASSIGNER_LIBFUZZER "Link the fuzz targets with libFuzzer" OFF)

function(assigner_fuzz_target name)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  if(ASSIGNER_LIBFUZZER)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE driver.c)
    target_link_libraries(fuzz_${name} PRIVATE PkgConfig::CMOCKA)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
  endif()
endfunction()

assigner_fuzz_target(inputs inputs)
assigner_fuzz_target(rewriter dialect)
assigner_fuzz_target(plan plan)
assigner_fuzz_target(proof proof)
assigner_fuzz_target(tables api)
target_compile_definitions(fuzz_tables PRIVATE _GNU_SOURCE)
