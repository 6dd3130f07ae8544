// What `ext_vector_type` makes of a field. The loader knows `field_vector<...>` by its name.
#ifndef ASSIGNER_ZKLLVM_VECTOR_HPP
#define ASSIGNER_ZKLLVM_VECTOR_HPP

#include <assigner/zkllvm/field.hpp>
#include <initializer_list>

namespace assigner::zkllvm {

template <typename Prime, size_t Count> struct field_vector {
    field<Prime> lanes[Count];

    field_vector() = default;

    // As for clang's vectors, braces leave the other lanes zero, and a bare value fills them all.
    ASSIGNER_INLINE constexpr field_vector(std::initializer_list<field<Prime>> first) : lanes() {
        size_t count = first.size();
        if (count > Count) {
            __zkllvm_fail("the vector has a lane for each value", "", 0, "");
        }
        for (const field<Prime> *values = first.begin(); count--;) {
            lanes[count] = values[count];
        }
    }

    template <typename Value>
        requires(__is_convertible(const Value &, field<Prime>))
    ASSIGNER_INLINE constexpr field_vector(const Value &value) {
        for (field<Prime> &lane : lanes) {
            lane = value;
        }
    }

    ASSIGNER_INLINE constexpr field<Prime> &operator[](size_t index) {
        return lanes[index];
    }

    ASSIGNER_INLINE constexpr const field<Prime> &operator[](size_t index) const {
        return lanes[index];
    }

    friend constexpr bool operator==(const field_vector &a, const field_vector &b) {
        bool is_equal = true;
        for (size_t i = 0; i < Count; i++) {
            is_equal &= a.lanes[i] == b.lanes[i];
        }
        return is_equal;
    }
};

// In a macro, the attribute is safe from the step that rewrites it.
#define ASSIGNER_LANES(count) __attribute__((ext_vector_type(count)))

template <size_t Count, typename Lane> struct vector_of {
    using type = Lane ASSIGNER_LANES(Count);
};

#undef ASSIGNER_LANES

template <size_t Count, typename Prime> struct vector_of<Count, field<Prime>> {
    using type = field_vector<Prime, Count>;
};

template <size_t Count, typename Prime> struct vector_of<Count, const field<Prime>> {
    using type = const field_vector<Prime, Count>;
};

} // namespace assigner::zkllvm

template <size_t Count, typename Lane>
using __zkllvm_vector = typename assigner::zkllvm::vector_of<Count, Lane>::type;

#endif
