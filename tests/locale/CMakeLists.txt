# Few machines have a locale with a decimal comma installed, so the test makes one. localedef ends
# with 1 after warning about the categories that are left out.
find_program(LOCALEDEF localedef REQUIRED)
add_custom_command(OUTPUT comma/LC_NUMERIC DEPENDS comma.def comma.charmap VERBATIM
  COMMAND sh -c "\"$0\" --quiet -c -f \"$1/comma.charmap\" -i \"$1/comma.def\" ./comma; test $? -le 1"
          ${LOCALEDEF} ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(comma_locale DEPENDS comma/LC_NUMERIC)

include_directories(../source)
add_compile_definitions(LOCALE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
assigner_unit_tests(source_test_helpers)
add_dependencies(test_decimal_comma comma_locale)
