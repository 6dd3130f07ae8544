# What `compile --native` links into every executable: one object, with only the names of
# program.h showing, so that a program may use any other.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(runner STATIC ${sources})
target_link_libraries(runner PRIVATE native)
target_compile_definitions(runner PRIVATE _GNU_SOURCE)

get_property(stages GLOBAL PROPERTY ASSIGNER_STAGES)
list(APPEND stages command_line)
list(TRANSFORM stages REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
set(object ${PROJECT_BINARY_DIR}/assigner_runner.o)
add_custom_command(OUTPUT ${object} DEPENDS runner ${stages} VERBATIM
  COMMAND ${CMAKE_LINKER} -r -o whole.o --whole-archive $<TARGET_FILE:runner> --no-whole-archive
          --start-group ${archives} --end-group
  COMMAND ${CMAKE_OBJCOPY} --wildcard -G main -G __assigner_* -G __assert_fail whole.o ${object})
add_custom_target(assigner_runner ALL DEPENDS ${object})
add_dependencies(assigner assigner_runner assigner_guest assigner_orders)
