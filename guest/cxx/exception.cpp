// The standard exception classes. Defining a destructor emits its class's virtual table.
#include <cstdlib>
#include <cstring>
#include <exception>
#include <functional>
#include <memory>
#include <new>
#include <stdexcept>
#include <typeinfo>

// A message never changes and is never freed, so copies of an exception share it.
static const char *keep(const char *text, size_t length) {
    auto *copy = static_cast<char *>(std::malloc(length + 1));
    std::memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

#define WITH_FIXED_MESSAGE(name, message)                                                          \
    name::~name() noexcept = default;                                                              \
    const char *name::what() const noexcept {                                                      \
        return message;                                                                            \
    }

#define WITH_OWN_MESSAGE(name)                                                                     \
    name::name(const char *text) : _M_msg(text, strlen(text)) {                                    \
    }                                                                                              \
    name::name(const string &text) : _M_msg(text.data(), text.size()) {                            \
    }                                                                                              \
    name::name(const name &) noexcept = default;                                                   \
    name::name(name &&) noexcept = default;                                                        \
    name &name::operator=(const name &) noexcept = default;                                        \
    name &name::operator=(name &&) noexcept = default;                                             \
    WITH_FIXED_MESSAGE(name, _M_msg._M_p)

#define DERIVED(name, base)                                                                        \
    name::name(const char *text) : base(text) {                                                    \
    }                                                                                              \
    name::name(const string &text) : base(text) {                                                  \
    }                                                                                              \
    name::~name() noexcept = default;

namespace std {

__cow_string::__cow_string(const char *text, size_t length) : _M_p(keep(text, length)) {
}
__cow_string::__cow_string(const __cow_string &) noexcept = default;
__cow_string::__cow_string(__cow_string &&) noexcept = default;
__cow_string &__cow_string::operator=(const __cow_string &) noexcept = default;
__cow_string &__cow_string::operator=(__cow_string &&) noexcept = default;
__cow_string::~__cow_string() = default;

WITH_FIXED_MESSAGE(exception, "std::exception")
WITH_FIXED_MESSAGE(bad_alloc, "std::bad_alloc")
WITH_FIXED_MESSAGE(bad_array_new_length, "std::bad_array_new_length")
WITH_FIXED_MESSAGE(bad_cast, "std::bad_cast")
WITH_FIXED_MESSAGE(bad_exception, "std::bad_exception")
WITH_FIXED_MESSAGE(bad_function_call, "bad_function_call")
WITH_FIXED_MESSAGE(bad_typeid, "std::bad_typeid")
WITH_FIXED_MESSAGE(bad_weak_ptr, "bad_weak_ptr")

WITH_OWN_MESSAGE(logic_error)
DERIVED(domain_error, logic_error)
DERIVED(invalid_argument, logic_error)
DERIVED(length_error, logic_error)
DERIVED(out_of_range, logic_error)

WITH_OWN_MESSAGE(runtime_error)
DERIVED(overflow_error, runtime_error)
DERIVED(range_error, runtime_error)
DERIVED(underflow_error, runtime_error)

} // namespace std
