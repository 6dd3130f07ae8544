// The lives of exceptions. src/front/llvm/unwind.h does the unwinding, and calls these in place of
// the Itanium C++ ABI's functions if a program reads, rethrows or destroys what it catches.
#include <cstdlib>

namespace {

using Destructor = void (*)(void *) noexcept;

// Lies before the thrown object.
struct alignas(16) Header {
    Destructor destroy;
    void *pointer;  // a copy of the object, if it is one; no other type's bytes ever lie here
    void *matched;  // what the handler gets: a base, or the pointer that was thrown
    int references; // one for each active handler, and one while it is in flight
    unsigned char kind;
};

// The exception that is being handled. It is kept only for a rethrow outside the handler's
// function.
void *innermost;

Header *header_of(void *object) {
    return static_cast<Header *>(object) - 1;
}

} // namespace

extern "C" {

void *__assigner_exception_new(size_t size) {
    return static_cast<Header *>(std::malloc(sizeof(Header) + size)) + 1;
}

void __assigner_exception_free(void *object) {
    std::free(header_of(object));
}

void __assigner_exception_throw(void *object, unsigned char kind, Destructor destroy) {
    Header *header = header_of(object);
    header->destroy = destroy;
    header->references = 1;
    header->kind = kind;
}

void __assigner_exception_set_pointer(void *object, void *pointer) {
    header_of(object)->pointer = pointer;
}

void *__assigner_exception_pointer(void *object) {
    return header_of(object)->pointer;
}

void __assigner_exception_match(void *object, void *matched) {
    header_of(object)->matched = matched;
}

void *__assigner_exception_matched(void *object) {
    return header_of(object)->matched;
}

void *__assigner_exception_innermost() {
    return innermost;
}

void __assigner_exception_set_innermost(void *object) {
    innermost = object;
}

// Returns the kind, or 0 if nothing is being handled.
unsigned char __assigner_exception_rethrow(void *object) {
    if (!object) {
        return 0;
    }
    header_of(object)->references++;
    return header_of(object)->kind;
}

void __assigner_exception_release(void *object) {
    Header *header = header_of(object);
    if (--header->references) {
        return;
    }
    if (header->destroy) {
        header->destroy(object);
    }
    std::free(header);
}

} // extern "C"
