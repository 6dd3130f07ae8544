assigner_stage(support PkgConfig::GMP ${CMAKE_DL_LIBS})
set_source_files_properties(file.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
