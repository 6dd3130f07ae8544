# Defines assigner::guest from an installed home. The arguments after it are GMP's libraries.
function(assigner_import_guest home)
  if(NOT TARGET assigner::guest)
    add_library(assigner::guest STATIC IMPORTED GLOBAL)
    set_target_properties(assigner::guest PROPERTIES
      IMPORTED_LOCATION "${home}/libassigner_guest.a"
      INTERFACE_INCLUDE_DIRECTORIES "${home}/guest/include"
      INTERFACE_COMPILE_OPTIONS "-fwrapv;-Wno-unknown-attributes"
      INTERFACE_LINK_LIBRARIES "${ARGN};m")
  endif()
endfunction()
