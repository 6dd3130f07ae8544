# Writes OUTPUT, which defines what src/front/llvm/runtime_names.h declares.
execute_process(COMMAND ${NM} --defined-only --extern-only --just-symbol-name ${RUNTIME}
                OUTPUT_VARIABLE names OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" names "${names}")
list(SORT names)
list(LENGTH names count)
list(JOIN names "\",\n    \"" rows)
file(WRITE ${OUTPUT} "#include \"front/llvm/runtime_names.h\"

const char *const RUNTIME_NAMES[] = {
    \"${rows}\"};
const size_t RUNTIME_NAME_COUNT = ${count};
")
