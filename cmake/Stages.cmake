# A stage is a static library made of the C files in its folder, and in those that follow PARTS. Its
# other arguments are what it uses.
function(assigner_stage name)
  cmake_parse_arguments(STAGE "" "" PARTS ${ARGN})
  list(TRANSFORM STAGE_PARTS APPEND /*.c)
  file(GLOB sources CONFIGURE_DEPENDS *.c ${STAGE_PARTS})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${STAGE_UNPARSED_ARGUMENTS})
  set_property(GLOBAL APPEND PROPERTY ASSIGNER_STAGES ${name})
endfunction()

# Stages add the code that needs LLVM to this module, which is opened on demand.
add_library(assigner_llvm MODULE)
set_target_properties(assigner_llvm PROPERTIES LINKER_LANGUAGE C
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(assigner_llvm PRIVATE llvm support)
target_sources(assigner_llvm PRIVATE src/support/diag.c)

# Each test_*.c in the calling folder is a CMocka program; the other C files are their helpers.
function(assigner_unit_tests)
  file(GLOB programs CONFIGURE_DEPENDS test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(libraries ${ARGN} PkgConfig::CMOCKA)
  if(helpers)
    add_library(${folder}_test_helpers STATIC ${helpers})
    target_link_libraries(${folder}_test_helpers PUBLIC ${libraries})
    set(libraries ${folder}_test_helpers)
  endif()
  foreach(program ${programs})
    get_filename_component(name ${program} NAME_WE)
    add_executable(${name} ${program})
    target_link_libraries(${name} PRIVATE ${libraries})
    add_dependencies(${name} assigner_llvm)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()
