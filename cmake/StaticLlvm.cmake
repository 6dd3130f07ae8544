# llvm_for_programs: the parts of LLVM that read and optimise a program. Relocating the shared
# library and starting its twenty back ends would be two thirds of a small run, so this takes LLVM's
# archives where they link, and otherwise the shared library.
include(CheckCSourceCompiles)

execute_process(COMMAND ${LLVM_CONFIG} --link-static --libfiles --system-libs
                        bitwriter demangle irreader linker object passes x86codegen
                OUTPUT_VARIABLE archives ERROR_QUIET)
separate_arguments(archives UNIX_COMMAND "${archives}")
# With GNU ld the link takes six times as long.
set(options -B${LLVM_BINDIR} -fuse-ld=lld -static-libgcc
            -Wl,--as-needed,--gc-sections,--exclude-libs,ALL,-z,keep-text-section-prefix)
list(APPEND archives -l:libstdc++.a -lm)

function(check_archives)
  # A failure is tried again, so that packages which are installed later are found.
  if("$CACHE{ASSIGNER_STATIC_LLVM}" STREQUAL "")
    unset(ASSIGNER_STATIC_LLVM CACHE)
  endif()
  set(CMAKE_REQUIRED_LIBRARIES ${archives})
  set(CMAKE_REQUIRED_LINK_OPTIONS ${options} -shared -Wl,--no-undefined)
  set(CMAKE_REQUIRED_FLAGS -fPIC)
  check_c_source_compiles("void *LLVMContextCreate(void);
                           int main(void) { return !LLVMContextCreate(); }" ASSIGNER_STATIC_LLVM)
endfunction()
check_archives()

add_library(llvm_for_programs INTERFACE IMPORTED GLOBAL)
if(ASSIGNER_STATIC_LLVM)
  target_include_directories(llvm_for_programs SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
  target_link_libraries(llvm_for_programs INTERFACE ${archives})
  target_link_options(llvm_for_programs INTERFACE ${options})
else()
  message(WARNING "LLVM is not linked statically, so programs will load more slowly. That needs "
                  "lld-22, libzstd-dev and zlib1g-dev.")
  target_link_libraries(llvm_for_programs INTERFACE llvm)
endif()
