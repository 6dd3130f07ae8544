# libassigner, shared and static: the stages that `api` links, with only the public names showing.

# Appends `target` to the list `result`, with the static libraries that it links, directly or not.
function(assigner_linked_stages result target)
  if(NOT TARGET ${target} OR target IN_LIST ${result})
    return()
  endif()
  get_target_property(type ${target} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    list(APPEND ${result} ${target})
    get_target_property(uses ${target} LINK_LIBRARIES)
    foreach(used ${uses})
      assigner_linked_stages(${result} ${used})
    endforeach()
    set(${result} ${${result}} PARENT_SCOPE)
  endif()
endfunction()

assigner_linked_stages(linked_stages api)
list(TRANSFORM linked_stages REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
file(GLOB public_headers CONFIGURE_DEPENDS include/assigner/*.h)

# Once the stages are one object, they need no global names to reach each other.
set(object ${PROJECT_BINARY_DIR}/library/assigner.o)
set(exports ${PROJECT_BINARY_DIR}/library/exports.txt)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/library)
add_custom_command(OUTPUT ${object} VERBATIM
  DEPENDS ${linked_stages} ${public_headers} cmake/ListExports.cmake
  COMMAND ${CMAKE_COMMAND} "-DHEADERS=${public_headers}" -DOUTPUT=${exports}
          -P ${PROJECT_SOURCE_DIR}/cmake/ListExports.cmake
  COMMAND ${CMAKE_LINKER} -r -o ${object}.whole --whole-archive ${archives}
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=${exports} ${object}.whole ${object})
add_custom_target(assigner_object DEPENDS ${object})

add_library(assigner_shared SHARED ${object})
add_library(assigner_static STATIC ${object})
foreach(library assigner_shared assigner_static)
  add_dependencies(${library} assigner_object assigner_llvm)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME assigner LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # By their paths, so that a user's project need not look for them again.
  target_link_libraries(${library} PRIVATE ${GMP_LINK_LIBRARIES} ${CJSON_LINK_LIBRARIES}
                        ${CMAKE_DL_LIBS} m -pthread)
endforeach()

# Releases with one soname have the same structs; see docs/library.md.
set_target_properties(assigner_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(assigner_shared PRIVATE LINKER:--as-needed)
if(NOT CMAKE_C_FLAGS MATCHES -fsanitize AND NOT ASSIGNER_SANITIZE)
  target_link_options(assigner_shared PRIVATE LINKER:--no-undefined)
endif()
