assigner_stage(support PkgConfig::GMP Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
# For nameless files, locks of open files, retrying, huge pages, the affinity mask and secure_getenv.
set_source_files_properties(cache_folder.c file.c file_commit.c file_lock.c file_output.c
                            file_view.c pages.c pool.c
                            PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
