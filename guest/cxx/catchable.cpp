// The library's failures as real exceptions. Where one can be caught, src/front/llvm/unwind.h calls
// "catchable.NAME" in place of NAME.
#include <cstdarg>
#include <cstring>
#include <cxxabi.h>
#include <functional>
#include <new>
#include <stdexcept>
#include <typeinfo>

#define CATCHABLE(result, name, symbol, ...)                                                       \
    result name(__VA_ARGS__) asm("catchable." #symbol);                                            \
    result name(__VA_ARGS__)

// `length` is that of the function's name, as the symbol has it.
#define THROWS(length, type)                                                                       \
    CATCHABLE([[noreturn]] void, type, _ZSt##length##__throw_##type##v) {                          \
        throw std::type();                                                                         \
    }

#define THROWS_MESSAGE(length, type)                                                               \
    CATCHABLE([[noreturn]] void, type, _ZSt##length##__throw_##type##PKc, const char *text) {      \
        throw std::type(text);                                                                     \
    }

namespace catchable {

THROWS(17, bad_alloc)
THROWS(28, bad_array_new_length)
THROWS(16, bad_cast)
THROWS(21, bad_exception)
THROWS(25, bad_function_call)
THROWS(18, bad_typeid)
THROWS_MESSAGE(20, domain_error)
THROWS_MESSAGE(24, invalid_argument)
THROWS_MESSAGE(20, length_error)
THROWS_MESSAGE(19, logic_error)
THROWS_MESSAGE(20, out_of_range)
THROWS_MESSAGE(22, overflow_error)
THROWS_MESSAGE(19, range_error)
THROWS_MESSAGE(21, runtime_error)
THROWS_MESSAGE(23, underflow_error)

CATCHABLE([[noreturn]] void, failed_cast, __cxa_bad_cast) {
    throw std::bad_cast();
}

CATCHABLE([[noreturn]] void, failed_typeid, __cxa_bad_typeid) {
    throw std::bad_typeid();
}

CATCHABLE([[noreturn]] void, failed_length, __cxa_throw_bad_array_new_length) {
    throw std::bad_array_new_length();
}

// The built-in `new` fails for a size beyond the addresses of x86-64.
static size_t possible(size_t size) {
    if (size >> 47) {
        std::__throw_bad_alloc();
    }
    return size;
}

CATCHABLE(void *, one, _Znwm, size_t size) {
    return operator new(possible(size));
}

CATCHABLE(void *, many, _Znam, size_t size) {
    return operator new[](possible(size));
}

CATCHABLE(void *, one, _ZnwmSt11align_val_t, size_t size, std::align_val_t alignment) {
    return operator new(possible(size), alignment);
}

CATCHABLE(void *, many, _ZnamSt11align_val_t, size_t size, std::align_val_t alignment) {
    return operator new[](possible(size), alignment);
}

namespace {

// Room for the longest of libstdc++'s messages.
enum { MESSAGE_SIZE = 256, MOST_DIGITS = 20 };

char *put_number(char *to, size_t number) {
    size_t length = 1;
    size_t power = 1;
    for (int i = 1; i < MOST_DIGITS; i++) {
        power *= 10;
        length += number >= power;
    }
    for (size_t i = 0; i < MOST_DIGITS && i < length; i++) {
        to[length - 1 - i] = static_cast<char>('0' + number % 10);
        number /= 10;
    }
    return to + length;
}

} // namespace

// A call of its own, which is left out if no handler reads the exception. libstdc++'s formats have
// only %s and %zu.
[[gnu::noinline]] void construct(void *object, const char *format, va_list arguments) noexcept {
    char text[MESSAGE_SIZE];
    char *end = text;
    for (; *format; format++) {
        if (format[0] == '%' && format[1] == 's') {
            for (const char *at = va_arg(arguments, const char *); *at; at++) {
                *end++ = *at;
            }
            format += 1;
        } else if (format[0] == '%' && format[1] == 'z' && format[2] == 'u') {
            end = put_number(end, va_arg(arguments, size_t));
            format += 2;
        } else {
            *end++ = *format;
        }
    }
    *end = '\0';
    new (object) std::out_of_range(text);
}

CATCHABLE([[noreturn]] void, formatted, _ZSt24__throw_out_of_range_fmtPKcz, const char *format,
          ...) {
    va_list arguments;
    va_start(arguments, format);
    void *object = abi::__cxa_allocate_exception(sizeof(std::out_of_range));
    construct(object, format, arguments);
    va_end(arguments);
    abi::__cxa_throw(object, const_cast<std::type_info *>(&typeid(std::out_of_range)), nullptr);
}

} // namespace catchable
