assigner_stage(support PkgConfig::GMP ${CMAKE_DL_LIBS})
set_source_files_properties(llvm_module.c PROPERTIES COMPILE_DEFINITIONS
  "LLVM_MODULE_FOLDER=\"${PROJECT_BINARY_DIR}\";LLVM_MODULE_NAME=\"libassigner_llvm.so\"")
set_source_files_properties(file.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
