assigner_stage(wasm plan)

# Never built: it gives clang-tidy and editors the runner's own files.
file(GLOB own_sources CONFIGURE_DEPENDS runtime/*.c integers/*.c)
add_library(wasm_runner_sources OBJECT EXCLUDE_FROM_ALL ${own_sources})
target_link_libraries(wasm_runner_sources PRIVATE plan)

add_custom_target(assigner_wasm ALL)
find_program(WASM_CLANG NAMES clang-22 REQUIRED)
find_program(WASM_LINKER NAMES wasm-ld-22)
find_file(WASM_LIBC lib/wasm32-wasi/libc.a)
execute_process(COMMAND ${WASM_CLANG} --target=wasm32-wasi -print-libgcc-file-name
                OUTPUT_VARIABLE builtins OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT ASSIGNER_WASM)
  return()
elseif(NOT WASM_LINKER OR NOT WASM_LIBC OR NOT EXISTS "${builtins}")
  set(missing "--wasm needs lld-22, wasi-libc and libclang-rt-22-dev-wasm32")
  if(NOT ASSIGNER_WASM STREQUAL AUTO)
    message(FATAL_ERROR "${missing}")
  endif()
  message(STATUS "${missing}; building without it")
  return()
endif()

# The runner is the plan's own code, with the interpreter for hints. The linker drops the rest.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB sources CONFIGURE_DEPENDS ${src}/plan/format/*.c ${src}/plan/run/*.c ${src}/trace/*.c
     ${src}/interp/*.c ${src}/interp/*/*.c ${src}/intrinsics/*.c ${src}/ir/*.c)
foreach(name support/arena support/checksum support/diag support/hash support/num support/sort
             support/text support/utf8 support/vec field/element field/field field/invert field/portable
             inputs/inputs inputs/json inputs/leaves inputs/names inputs/number inputs/point
             inputs/reader inputs/report inputs/rust_forms circuit/advising plan/results
             backend/r1cs/files/write_witness)
  list(APPEND sources ${src}/${name}.c)
endforeach()
list(FILTER sources EXCLUDE REGEX "/(assignment_files|too_large)\\.c$")

# Only this header of the host's is wanted.
find_file(XXHASH_HEADER xxhash.h HINTS ${XXHASH_INCLUDE_DIRS} REQUIRED)
file(CREATE_LINK ${XXHASH_HEADER} ${CMAKE_CURRENT_BINARY_DIR}/xxhash.h SYMBOLIC)
list(TRANSFORM CJSON_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE cjson)
string(REGEX REPLACE "/lib/wasm32-wasi/libc.a$" "" sysroot ${WASM_LIBC})
# runtime/copying.c decides which copies are worth a memory.copy.
set(flags --target=wasm32-wasi --sysroot=${sysroot} -nostdlibinc -std=c17 -O2 -fno-strict-aliasing
          -mno-bulk-memory -mno-bulk-memory-opt -Wno-deprecated -Werror=implicit-function-declaration
          -D_XOPEN_SOURCE=700 -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
          -I${CMAKE_CURRENT_SOURCE_DIR}/integers -I${src} -I${PROJECT_SOURCE_DIR}/include
          -isystem${CMAKE_CURRENT_BINARY_DIR} ${cjson} -idirafter${sysroot}/include/wasm32-wasi)
set(objects)
foreach(source ${own_sources} ${sources})
  file(RELATIVE_PATH name ${src} ${source})
  string(REPLACE / _ name ${name})
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${WASM_CLANG} ${flags} -c -MD -MF ${object}.d
            -o ${object} ${source})
  list(APPEND objects ${object})
endforeach()

# The stack comes first, so that it traps if it overflows. Unless the constructors are exported, each
# export runs them and the destructors.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/wasm)
set(runners)
foreach(field pallas vesta ed25519 bls12381 bn254 bls12381-scalar portable)
  set(runner ${PROJECT_BINARY_DIR}/wasm/${field}.wasm)
  set(kernels)
  if(NOT field STREQUAL portable)
    set(kernels ${CMAKE_CURRENT_BINARY_DIR}/kernels_${field}.o)
    string(REPLACE - _ symbol ${field})
    add_custom_command(OUTPUT ${kernels} DEPENDS compile_builtin_field VERBATIM
      COMMAND compile_builtin_field ${symbol} witness_kernels ${kernels} generic wasm32)
  endif()
  add_custom_command(OUTPUT ${runner} DEPENDS ${objects} ${kernels} VERBATIM
    COMMAND ${WASM_LINKER} --no-entry --export=__wasm_call_ctors --strip-all --compress-relocations --stack-first
            -z stack-size=2097152 -o ${runner} ${objects} ${kernels} ${WASM_LIBC} ${builtins})
  list(APPEND runners ${runner})
endforeach()
add_custom_target(wasm_runners DEPENDS ${runners})
add_dependencies(assigner_wasm wasm_runners)
