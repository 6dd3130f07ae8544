find_program(GUEST_CLANG NAMES clang-22 REQUIRED)

# What stock clang makes of annotated parameters.
set(made)
foreach(variant O0 O2 O2-g O2-fno-discard-value-names)
  string(REGEX REPLACE "^(O.)-" "\\1;-" flags ${variant})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/annotated-${variant}.bc)
  add_custom_command(OUTPUT ${output} DEPENDS data/annotated.c VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${GUEST_CLANG} --target=x86_64-pc-linux-gnu "-${flags}" -c -emit-llvm -o ${output}
            ${CMAKE_CURRENT_SOURCE_DIR}/data/annotated.c)
  list(APPEND made ${output})
endforeach()
add_custom_target(loader_test_data DEPENDS ${made})

add_compile_definitions(MADE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
assigner_unit_tests(front)
add_dependencies(loader_test_helpers loader_test_data)
