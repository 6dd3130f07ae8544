// The lives of exceptions. src/front/llvm/unwind.h does the unwinding, and calls these in place of
// the Itanium C++ ABI's functions if a program reads, rethrows or destroys what it catches.
#include <cstdlib>

namespace {

using Destructor = void (*)(void *) noexcept;

// Lies before the thrown object.
struct alignas(16) Header {
    Header *outer; // the one that was being handled when this one was caught
    Destructor destroy;
    void *matched; // what the handler gets: a base, or the pointer that was thrown
    int handlers;  // that are active; negative while it is rethrown
    unsigned char kind;
};

Header *innermost;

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
    header->handlers = 0;
    header->kind = kind;
}

unsigned char __assigner_exception_kind(void *object) {
    return object ? header_of(object)->kind : 0;
}

void __assigner_exception_match(void *object, void *matched) {
    header_of(object)->matched = matched;
}

void *__assigner_exception_peek(void *object) {
    return header_of(object)->matched;
}

void *__assigner_exception_begin(void *object) {
    Header *header = header_of(object);
    int handlers = header->handlers;
    if (!handlers) {
        header->outer = innermost;
        innermost = header;
    }
    header->handlers = (handlers < 0 ? -handlers : handlers) + 1;
    return header->matched;
}

// Null if nothing is being handled.
void *__assigner_exception_rethrow() {
    if (!innermost) {
        return nullptr;
    }
    innermost->handlers = -innermost->handlers;
    return innermost + 1;
}

void __assigner_exception_end() {
    Header *header = innermost;
    bool is_rethrown = header->handlers < 0;
    header->handlers += is_rethrown ? 1 : -1;
    if (header->handlers) {
        return;
    }
    innermost = header->outer;
    if (is_rethrown) {
        return;
    }
    if (header->destroy) {
        header->destroy(header + 1);
    }
    std::free(header);
}

} // extern "C"
