// Small things that the compiler or libstdc++'s headers expect to find in the library.
#include <cassert>
#include <ios>
#include <memory>
#include <new>

// Under C++20 this is the only part of std::string that its header does not instantiate.
template class std::allocator<char>;
template class std::allocator<wchar_t>;

namespace std {

const nothrow_t nothrow{};

// Including <iostream> makes one of these. There are no streams for it to set up.
ios_base::Init::Init() = default;
ios_base::Init::~Init() = default;

[[noreturn]] void __glibcxx_assert_fail(const char *file, int line, const char *function,
                                        const char *condition) noexcept {
    __assert_fail(condition, file, static_cast<unsigned>(line), function);
}

} // namespace std

// The guards of static locals, in IR that was compiled for threads. The first byte says "done".
extern "C" int __cxa_guard_acquire(const char *guard) {
    return !*guard;
}

extern "C" void __cxa_guard_abort(char *) {
}

extern "C" void __cxa_guard_release(char *guard) {
    *guard = 1;
}
