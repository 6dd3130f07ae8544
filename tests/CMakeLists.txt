include_directories(.)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
# A wrapper such as pyenv's, and the hooks of installed packages, take longer than many a test.
execute_process(COMMAND ${Python3_EXECUTABLE} -c "import sys; print(sys.executable, end='')"
                OUTPUT_VARIABLE interpreter COMMAND_ERROR_IS_FATAL ANY)
set(python ${interpreter} -B -S)

# The sanitizer build runs Python tests at one level. For these, the plain build takes only the other,
# so what they do at one level must not depend on the other, or on a level's place in LEVELS.
set(one_level_per_build "^(safety_.*|cli_test_provers|loops_test_sweeps)$")

# These run every third of their methods, and NAME_rest, which is slow, runs the others.
set(divided_tests
  cli_test_budget cli_test_clang_flags cli_test_provers cli_test_replacing cli_test_source_examples
  cli_test_tallies cli_test_too_large hashes libc_test_in_circuits loops_test_sweeps
  native_test_executables pools_test_entries proof_test_prove proof_test_verify rust_test_driver
  rust_test_native safety_test_heap safety_test_hints safety_test_input_types safety_test_library
  safety_test_marks safety_test_results safety_test_single_input_file safety_test_source_shapes
  safety_test_typed_inputs safety_test_undefined safety_test_unwinding source_zkllvm
  units_test_decisions units_test_recordings)

# CI has no time for the rest of these.
set(long_rests loops_test_sweeps pools_test_entries)

set(too_slow_to_sanitize
  cli_test_clang_flags cli_test_compile_commands curves_in_circuits curves_subgroup
  float_test_programs math_test_math_in_circuits pools_test_entries pools_test_random source_zkllvm
  units_test_decisions units_test_policy)

function(add_python_test name labels has_one_level)
  set(shared ${PROJECT_SOURCE_DIR}/tests/corpus:${PROJECT_SOURCE_DIR}/tests/cli)
  set(environment ASSIGNER=$<TARGET_FILE:assigner> PYTHONPATH=${shared})
  set(plain -O2)
  set(sanitized -O0)
  if(has_one_level AND name MATCHES "_rest$")
    # CI does not sanitize these, and must not miss the default level.
    set(plain -O0)
    set(sanitized -O2)
  endif()
  if(ASSIGNER_SANITIZE)
    list(APPEND environment TEST_LEVELS=${sanitized})
  elseif(has_one_level)
    list(APPEND environment TEST_LEVELS=${plain})
  endif()
  if(name IN_LIST too_slow_to_sanitize)
    list(APPEND labels too_slow_to_sanitize)
  endif()
  add_test(NAME ${name} COMMAND ${python} ${PROJECT_SOURCE_DIR}/tests/part.py ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS "${labels}" ENVIRONMENT "${environment}")
endfunction()

# assigner_python_test(NAME MODULE... [LABELS LABEL...]) runs unittest modules of the calling folder.
# They find the command in $ASSIGNER, and may import from tests/corpus and tests/cli.
function(assigner_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" LABELS)
  set(modules ${test_UNPARSED_ARGUMENTS})
  string(REGEX MATCH "${one_level_per_build}" has_one_level ${name})
  if(NOT TARGET assigner)
    return()
  elseif(NOT name IN_LIST divided_tests)
    add_python_test(${name} "${test_LABELS}" "${has_one_level}" all ${modules})
    return()
  endif()
  add_python_test(${name} "${test_LABELS}" "${has_one_level}" third ${modules})
  list(APPEND test_LABELS slow too_slow_to_sanitize)
  if(name IN_LIST long_rests)
    list(APPEND test_LABELS long)
  endif()
  add_python_test(${name}_rest "${test_LABELS}" "${has_one_level}" rest ${modules})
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

# A folder that names its modules one by one must not forget any.
function(require_registered folder)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/test_*.py)
  file(READ ${folder}/CMakeLists.txt runners)
  if(EXISTS ${folder}/run)
    file(READ ${folder}/run script)
    string(APPEND runners "${script}")
  endif()
  list(TRANSFORM modules REPLACE "\\.py$" "")
  foreach(module ${modules})
    if(NOT runners MATCHES "assigner_python_tests\\(|unittest discover|[ /]${module}[ .)\n]")
      message(FATAL_ERROR "Nothing runs ${folder}/${module}.py: add it to CMakeLists.txt there")
    endif()
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT ASSIGNER_HAS_NATIVE)
  # These load the guest library for the host.
  list(FILTER suites EXCLUDE REGEX "/(bls12_381|curves|math|native)/CMakeLists.txt$")
endif()
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  require_registered(${folder})
  add_subdirectory(${folder})
endforeach()
