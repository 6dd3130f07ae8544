# The run-time library: code that runs inside circuits, linked into a program as it needs it.
find_program(GUEST_CLANG NAMES clang-22 REQUIRED)
find_program(LLVM_LINK NAMES llvm-link-22 llvm-link HINTS ${LLVM_BINDIR} REQUIRED)
find_program(LLVM_NM NAMES llvm-nm-22 llvm-nm HINTS ${LLVM_BINDIR} REQUIRED)
find_program(LLVM_OPT NAMES opt-22 opt HINTS ${LLVM_BINDIR} REQUIRED)

# A jump table would become a lookup at a private index. Without -fno-builtin, a loop inside
# memcpy could become a call of memcpy.
set(flags --target=x86_64-pc-linux-gnu -O2 -fwrapv -fwrapv-pointer -fno-jump-tables -fno-builtin
          -fno-math-errno -mllvm -disable-loop-idiom-hashrecognize
          -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-stack-protector -U_FORTIFY_SOURCE
          -gline-tables-only -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -fdebug-compilation-dir=.
          -D__ASSIGNER__ -I${CMAKE_CURRENT_SOURCE_DIR}/include -Wall -Wextra -Wconversion)
if(ASSIGNER_WERROR)
  list(APPEND flags -Werror)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c */*.cpp)
list(FILTER sources EXCLUDE REGEX "^host/")
set(parts)
foreach(source ${sources})
  string(REPLACE / _ name ${source})
  set(part ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc)
  if(source MATCHES "\\.c$")
    set(language -std=gnu23)
  else()
    set(language -std=gnu++20 -fno-threadsafe-statics)
  endif()
  set(afterwards)
  if(source MATCHES "^math/")
    # The usual passes would turn its signed products into choices, whose bounds are lost.
    # Facts about aliases, and copies of structs' padding, would double its size.
    list(APPEND language -Xclang -disable-llvm-passes -fno-strict-aliasing)
    set(afterwards COMMAND ${LLVM_OPT} -o ${part} ${part}
                   -inline-threshold=100000 -inline-cold-callsite-threshold=100000
                   -enable-noalias-to-md-conversion=false
                   "-passes=cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce,function(dse,sroa)")
  endif()
  add_custom_command(OUTPUT ${part} DEPENDS ${source} DEPFILE ${part}.d VERBATIM
    COMMAND ${GUEST_CLANG} ${language} ${flags} -c -emit-llvm -MD -MF ${part}.d -o ${part}
            ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    ${afterwards})
  list(APPEND parts ${part})
endforeach()

set(runtime ${PROJECT_BINARY_DIR}/assigner_runtime.bc)
add_custom_command(OUTPUT ${runtime} DEPENDS ${parts} VERBATIM
  COMMAND ${LLVM_LINK} -o ${runtime} ${parts})
set(names ${CMAKE_CURRENT_BINARY_DIR}/runtime_names.c)
add_custom_command(OUTPUT ${names} DEPENDS ${runtime} ListNames.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNM=${LLVM_NM} -DRUNTIME=${runtime} -DOUTPUT=${names}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ListNames.cmake)
add_custom_target(assigner_runtime ALL DEPENDS ${runtime})
add_library(runtime_names STATIC ${names})
add_dependencies(runtime_names assigner_runtime)
target_link_libraries(assigner_llvm PRIVATE runtime_names)

if(ASSIGNER_HAS_NATIVE)
  include(Host.cmake)
endif()

# Never built: it gives clang-tidy and editors the flags of all C that runs inside circuits.
file(GLOB circuit_sources CONFIGURE_DEPENDS */*.c ../examples/*/*.c ../bench/*/*.c
     ../tests/bls12_381/programs/*.c ../tests/curves/*.c ../tests/float/programs/*.c
     ../tests/hashes/*.c ../tests/libc/host/*.c ../tests/plan/version2/*.c
     ../tests/native/*.c ../tests/native/programs/*.c ../tests/units/programs/*.c)
list(FILTER circuit_sources EXCLUDE REGEX "/(float|kernels|service)/[^/]*$")
add_library(circuit_sources OBJECT EXCLUDE_FROM_ALL ${circuit_sources})
set_target_properties(circuit_sources PROPERTIES C_STANDARD 23 C_EXTENSIONS ON)
target_compile_definitions(circuit_sources PRIVATE __ASSIGNER__ _GNU_SOURCE CURVE=pallas)
target_include_directories(circuit_sources PRIVATE include)
