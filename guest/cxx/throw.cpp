// libstdc++'s headers throw through these functions. Each is a failure; where it can be caught, its
// form in catchable.cpp is called instead.
#include <bits/functexcept.h>

extern "C" [[noreturn]] void __assigner_throw(const char *what);

#define THROWS(name, ...)                                                                          \
    void __throw_##name(__VA_ARGS__) {                                                             \
        __assigner_throw("std::" #name);                                                           \
    }

namespace std {

THROWS(bad_alloc)
THROWS(bad_array_new_length)
THROWS(bad_cast)
THROWS(bad_exception)
THROWS(bad_function_call)
THROWS(bad_typeid)
THROWS(domain_error, const char *)
THROWS(invalid_argument, const char *)
THROWS(length_error, const char *)
THROWS(logic_error, const char *)
THROWS(out_of_range, const char *)
THROWS(overflow_error, const char *)
THROWS(range_error, const char *)
THROWS(runtime_error, const char *)
THROWS(system_error, int)
THROWS(underflow_error, const char *)

void __throw_out_of_range_fmt(const char *, ...) {
    __assigner_throw("std::out_of_range");
}

} // namespace std
