# assigner_add_circuit(NAME SOURCES file... [R1CS] [ENTRY function] [FIELD name]
#                      [PUBLIC_INPUTS file] [PRIVATE_INPUTS file]
#                      [INCLUDE_DIRECTORIES folder...] [DEFINITIONS macro...] [OPTIONS flag...])
#
# Adds a target that makes NAME.plan in the current build folder, with NAME.crct and NAME.fixed, or
# with NAME.r1cs. Inputs are needed only where they give a length or are pinned.
function(assigner_add_circuit name)
  cmake_parse_arguments(PARSE_ARGV 1 given "R1CS" "ENTRY;FIELD;PUBLIC_INPUTS;PRIVATE_INPUTS"
                        "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "assigner_add_circuit(${name}): unexpected '${given_UNPARSED_ARGUMENTS}'")
  elseif(NOT given_SOURCES)
    message(FATAL_ERROR "assigner_add_circuit(${name}): no SOURCES")
  endif()
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})

  set(preprocessor ${given_DEFINITIONS})
  list(TRANSFORM preprocessor PREPEND -D)
  foreach(folder IN LISTS given_INCLUDE_DIRECTORIES)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND preprocessor "-I${folder}")
  endforeach()

  set(flags ${preprocessor} ${given_OPTIONS})
  set(depends assigner::command)
  foreach(source IN LISTS given_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND flags -b "${source}")
    list(APPEND depends "${source}")
  endforeach()

  set(input_keywords PUBLIC_INPUTS PRIVATE_INPUTS)
  set(input_flags -i -p)
  foreach(keyword flag IN ZIP_LISTS input_keywords input_flags)
    if(DEFINED given_${keyword})
      get_filename_component(file "${given_${keyword}}" ABSOLUTE)
      list(APPEND flags ${flag} "${file}")
      list(APPEND depends "${file}")
    endif()
  endforeach()
  if(DEFINED given_ENTRY)
    list(APPEND flags --entry "${given_ENTRY}")
  endif()
  if(DEFINED given_FIELD)
    list(APPEND flags -e "${given_FIELD}")
  endif()

  if(given_R1CS)
    set(outputs "${stem}.plan" "${stem}.r1cs")
    list(APPEND flags --r1cs "${stem}.r1cs")
  else()
    set(outputs "${stem}.plan" "${stem}.crct" "${stem}.fixed")
    list(APPEND flags -c "${stem}.crct" --fixed-table "${stem}.fixed")
  endif()
  add_custom_command(OUTPUT ${outputs} DEPENDS ${depends} COMMENT "Building circuit ${name}" VERBATIM
    DEPFILE "${stem}.d"
    COMMAND assigner::command --generate-type circuit --save-plan "${stem}.plan"
            --depfile "${stem}.d" ${flags})
  add_custom_target(${name} ALL DEPENDS ${outputs})
endfunction()
