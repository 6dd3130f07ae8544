include_directories(.)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# assigner_python_test(NAME MODULE... [LABELS LABEL...]) runs unittest modules of the calling folder.
# They find the command in $ASSIGNER, and may import from tests/corpus and tests/cli.
function(assigner_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LABELS)
  if(TARGET assigner)
    set(shared ${PROJECT_SOURCE_DIR}/tests/corpus:${PROJECT_SOURCE_DIR}/tests/cli)
    set(environment ASSIGNER=$<TARGET_FILE:assigner> PYTHONPATH=${shared})
    if(ASSIGNER_SANITIZE)
      # To save time. The corpus still takes the optimiser's output through the sanitizers.
      list(APPEND environment TEST_LEVELS=-O0)
    endif()
    add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${test_UNPARSED_ARGUMENTS}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" ENVIRONMENT "${environment}")
  endif()
endfunction()

# The sanitizer build runs these tests at -O0, so the plain one takes only -O2. What they do at one
# level must not depend on the other, or on a level's place in LEVELS.
function(assigner_one_level_per_build)
  if(TARGET assigner AND NOT ASSIGNER_SANITIZE)
    set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT TEST_LEVELS=-O2)
  endif()
endfunction()

# Each test_*.py in the calling folder is such a test.
function(assigner_python_tests)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  file(GLOB modules CONFIGURE_DEPENDS test_*.py)
  foreach(module ${modules})
    get_filename_component(name ${module} NAME_WE)
    assigner_python_test(${folder}_${name} ${name})
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
