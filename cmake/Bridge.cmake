# The target assigner_halo2 builds bridge/ into the home. It exists only if Rust is new enough.
set(ASSIGNER_CARGO_TARGET_DIR ${PROJECT_BINARY_DIR}/cargo CACHE PATH
    "Where cargo builds; several build folders may share one")

set(manifest ${PROJECT_SOURCE_DIR}/bridge/Cargo.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest})
file(STRINGS ${manifest} line REGEX "^rust-version")
string(REGEX MATCH "[0-9.]+" ASSIGNER_RUST_VERSION "${line}")
set(ASSIGNER_HALO2_MODULE ${PROJECT_BINARY_DIR}/libassigner_halo2.so)

# Not cached, so that a toolchain which is installed later is found.
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/cmake/find-rust OUTPUT_VARIABLE rust_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(ASSIGNER_HALO2 AND NOT rust_folder)
  set(level FATAL_ERROR)
  if(ASSIGNER_HALO2 STREQUAL AUTO)
    set(level WARNING)
  endif()
  message(${level} "Found no Rust ${ASSIGNER_RUST_VERSION} or later, which `assigner prove` and "
                   "`assigner verify` need. -DASSIGNER_HALO2=OFF builds the rest in silence.")
endif()
if(NOT ASSIGNER_HALO2 OR NOT rust_folder)
  file(REMOVE ${ASSIGNER_HALO2_MODULE})
  return()
endif()

# Always optimised: the sanitizers cannot see into it, and it would prove many times slower.
file(GLOB bridge_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bridge/src/*.rs)
add_custom_command(OUTPUT ${ASSIGNER_HALO2_MODULE} VERBATIM
  DEPENDS ${manifest} ${PROJECT_SOURCE_DIR}/bridge/Cargo.lock ${bridge_sources}
  COMMENT "Building halo2 with cargo"
  COMMAND ${CMAKE_COMMAND} -E env --unset=CARGO_BUILD_TARGET RUSTC=${rust_folder}/rustc
          ${rust_folder}/cargo build --quiet --release --locked --manifest-path ${manifest}
          --target-dir ${ASSIGNER_CARGO_TARGET_DIR}
  # By a rename, since a running program may have the old module open.
  COMMAND ${CMAKE_COMMAND} -E copy ${ASSIGNER_CARGO_TARGET_DIR}/release/libassigner_halo2.so
          ${ASSIGNER_HALO2_MODULE}.new
  COMMAND ${CMAKE_COMMAND} -E rename ${ASSIGNER_HALO2_MODULE}.new ${ASSIGNER_HALO2_MODULE})
add_custom_target(assigner_halo2 ALL DEPENDS ${ASSIGNER_HALO2_MODULE})
