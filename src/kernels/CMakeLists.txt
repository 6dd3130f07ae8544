# The code that needs LLVM serves the module, and a tool that compiles the built-in fields.
file(GLOB emitter_sources CONFIGURE_DEPENDS emit/*.c)
add_library(kernel_emitter OBJECT ${emitter_sources} operations.c)
target_link_libraries(kernel_emitter PUBLIC llvm support PkgConfig::GMP)
target_sources(assigner_kernels PRIVATE $<TARGET_OBJECTS:kernel_emitter>)

add_executable(compile_builtin_field tool/compile_builtin_field.c)
target_link_libraries(compile_builtin_field PRIVATE kernel_emitter)

assigner_stage(kernels support PkgConfig::GMP)

function(add_builtin_kernels variant)
  foreach(field pallas vesta ed25519 bls12381 bn254 bls12381_scalar)
    set(name assigner_${field}_${variant})
    add_custom_command(OUTPUT ${name}.o DEPENDS compile_builtin_field VERBATIM
                       COMMAND compile_builtin_field ${field} ${name} ${name}.o ${ARGN})
    target_sources(kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  endforeach()
endfunction()

# One for each KernelVariant of host.h.
add_builtin_kernels(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_builtin_kernels(avx2 x86-64-v3)
  add_builtin_kernels(adx broadwell)
  add_builtin_kernels(ifma cannonlake)
endif()
