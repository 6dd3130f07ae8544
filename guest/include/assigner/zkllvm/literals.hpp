// Literals such as 0x12_cppui_modular255, or 0x12_cppui255 in older sources. As in zkLLVM, the
// width in the suffix has no effect: the field that the literal meets reduces it.
#ifndef ASSIGNER_ZKLLVM_LITERALS_HPP
#define ASSIGNER_ZKLLVM_LITERALS_HPP

#include <assigner/zkllvm/field.hpp>

namespace assigner::zkllvm {

// No constant expression can call this, so clang quotes its name.
void literal_must_be_an_integer_below_2_to_the_384();

consteval unsigned digit_value(char digit) {
    return digit >= '0' && digit <= '9' ? unsigned(digit - '0')
                                        : unsigned((digit | ' ') - 'a' + 10);
}

consteval literal parse_literal(const char *text) {
    char mark = text[0] == '0' ? char(text[1] | ' ') : '\0';
    unsigned base = mark == 'x' ? 16 : mark == 'b' ? 2 : mark ? 8 : 10;
    unsigned _BitInt(392) value = 0;
    for (text += base == 16 || base == 2 ? 2 : 0; *text; text++) {
        if (*text == '\'') {
            continue;
        }
        value = value * base + digit_value(*text);
        if (digit_value(*text) >= base || value >> 384) {
            literal_must_be_an_integer_below_2_to_the_384();
        }
    }
    return {assigner_uint384(value)};
}

} // namespace assigner::zkllvm

#define ASSIGNER_LITERAL(suffix)                                                                   \
    consteval assigner::zkllvm::literal operator""##suffix(const char *text) {                     \
        return assigner::zkllvm::parse_literal(text);                                              \
    }
#define ASSIGNER_LITERALS(width)                                                                   \
    ASSIGNER_LITERAL(_cppui_modular##width) ASSIGNER_LITERAL(_cppui##width)

// The widths that crypto3 has, up to 512.
// clang-format off
#define ASSIGNER_WIDTHS(X) \
    X(4) X(7) X(8) X(13) X(15) X(16) X(17) X(18) X(64) X(92) X(94) X(128) X(130) X(149) X(150) \
    X(151) X(152) X(160) X(161) X(163) X(164) X(177) X(178) X(179) X(180) X(181) X(182) X(183) \
    X(191) X(192) X(205) X(206) X(222) X(223) X(224) X(225) X(226) X(239) X(248) X(249) X(250) \
    X(251) X(252) X(253) X(254) X(255) X(256) X(257) X(263) X(264) X(280) X(281) X(292) X(293) \
    X(294) X(295) X(296) X(297) X(298) X(315) X(316) X(319) X(320) X(330) X(331) X(374) X(375) \
    X(376) X(377) X(378) X(379) X(380) X(381) X(384) X(503) X(504) X(507) X(512)
// clang-format on

ASSIGNER_WIDTHS(ASSIGNER_LITERALS)
#undef ASSIGNER_WIDTHS
#undef ASSIGNER_LITERALS
#undef ASSIGNER_LITERAL

#endif
