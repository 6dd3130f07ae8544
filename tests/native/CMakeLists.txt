# The whole guest library as a module, for tests/corpus/rig.py and tests/math.
find_program(GUEST_CLANG NAMES clang-22 REQUIRED)
set(module ${PROJECT_BINARY_DIR}/tests/guest_rig.so)
set(sources ${CMAKE_CURRENT_SOURCE_DIR}/rig.c ${PROJECT_SOURCE_DIR}/tests/curves/toy.c)
add_custom_command(OUTPUT ${module} DEPENDS ${sources} assigner_guest VERBATIM
  COMMAND ${GUEST_CLANG} -std=gnu23 -D__ASSIGNER__ -I${PROJECT_SOURCE_DIR}/guest/include -shared
          -fPIC -o ${module} ${sources} -Wl,-Bsymbolic,--no-undefined,--whole-archive
          $<TARGET_FILE:assigner_guest> -Wl,--no-whole-archive ${GMP_LINK_LIBRARIES} -lm)
add_custom_target(guest_rig ALL DEPENDS ${module})

# A runner that GCC has instrumented does not link with clang's programs.
if(NOT ASSIGNER_SANITIZE)
  assigner_python_tests()
endif()
