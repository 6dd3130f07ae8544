"""Functions that a program lacks, and the names of functions in messages and profiles."""
import re

from command import CommandTest
from running import LEVELS

SEVERAL = """#define _FILE_OFFSET_BITS 64
#include <stdio.h>
#include <string.h>
extern int first(int), hash64(int), from_table(int), unreferenced(int);
int (*table[])(int) = {hash64, from_table};
int unused(void) { return unreferenced(1); }
static int parse(const char *text) {
    int value = 0;
    sscanf(text, "%d", &value);
    return value + (fopen(text, "r") != NULL);
}
[[circuit]] int f(const char *text) {
    int sum = first(strlen(text));
    return sum + parse(text) + table[sum & 1](sum) + __builtin_sinl(sum);
}
"""

THROUGH_HEADERS = """#include <chrono>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>
[[circuit]] long f(int a) try {
    std::map<std::string, std::vector<int>> table{{"a", {a}}};
    std::random_device device;
    return table.at("a")[0] + std::uniform_int_distribution<int>(0, 9)(device);
} catch (const std::out_of_range &) {
    return std::chrono::steady_clock::now().time_since_epoch().count();
}
"""

CONCEPTS = """#include <concepts>
namespace shop {
template <std::integral T> requires(sizeof(T) > 1) T square(T a) { return a * a % 1000; }
struct Cart {
    unsigned total;
    template <std::unsigned_integral T> bool operator<(T limit) const { return total * 3 < limit; }
};
}
[[circuit]] bool f([[private_input]] unsigned a) { return shop::Cart{shop::square(a)} < 99U; }
"""

SYMBOLS = {
    "_ZN4shop5total17h0123456789abcdefE": "shop::total",
    "_ZN4shop5total17h0123456789abcdefE.llvm.77": "shop::total",
    "_ZN51_$LT$shop..Cart$LT$T$GT$$u20$as$u20$core..Clone$GT$5clone17h0123456789abcdefE":
        "<shop::Cart<T> as core::Clone>::clone",
    "_ZN4shop8caf$ue9$28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE":
        "shop::café::{{closure}}",
    "_RNvCs1234_4shop5total": "shop::total",
    "_RNvCs1234_4shop5total.7": "shop::total",
    "_ZN4shop17h0123456789abcdefEv": "shop::h0123456789abcdef",
    "_ZN4shop4nameB5cxx11Ev.2": "shop::name",
    "_ZN4shop99short": "_ZN4shop99short",
    "_Reset": "_Reset",
}


def listed(done):
    return re.findall(r"'(.*?)'", re.search("error: the function .*", done.stderr)[0])


class MissingTest(CommandTest):
    def missing(self, *arguments):
        return self.refused("neither defined nor built in", "-b", *arguments, status=3)

    def test_all_are_listed_as_they_were_written(self):
        self.write("a.c", SEVERAL)
        for level in LEVELS:
            done = self.missing("a.c", level, *self.input_flags([{"string": "12"}]))
            self.assertEqual(listed(done)[0], "first")
            self.assertCountEqual(listed(done),
                                  ["first", "sscanf", "fopen", "hash64", "from_table", "sinl"])
            self.assertRegex(done.stderr, r"a.c:9:\d+: note: 'sscanf' is needed here\n")
            self.assertRegex(done.stderr, r"a.c:14:\d+: note: 'from_table' is needed here\n")

    def test_the_way_out_of_system_headers_is_shown(self):
        self.write("a.cpp", THROUGH_HEADERS)
        done = self.missing("a.cpp", *self.input_flags([1]))
        self.assertRegex(done.stderr, r"a.cpp:9:\d+: note: 'std::random_device::_M_init' is needed "
                                      r"here, through 'std::random_device::random_device'\n")
        self.assertRegex(done.stderr,
                         r"a.cpp:10:\d+: note: 'std::random_device::_M_getval' is needed here, "
                         r"through 'std::uniform_int_distribution::operator\(\)' > .*"
                         r"'std::random_device::operator\(\)'\n")
        self.assertEqual([name.split("::")[-1] for name in listed(done)
                          if "random_device" not in name], ["now"])
        self.assertRegex(self.missing("a.cpp", "-O2", *self.input_flags([1])).stderr,
                         r"a.cpp:10:\d+: note: 'std::random_device::_M_getval' is needed here")

    def test_a_long_list_is_counted(self):
        calls = "".join(f"int absent{i}(void); a += absent{i}();\n" for i in range(200))
        self.write("a.c", f"[[circuit]] int f(void) {{ int a = 0; {calls} return a; }}\n")
        done = self.missing("a.c")
        self.assertRegex(done.stderr, r"199 more such: 'absent1', .*'absent50', .*', \.\.\.\n")

    def test_rusts_and_cpps_symbols(self):
        for symbol, name in SYMBOLS.items():
            self.write("a.ll", f'declare void @"{symbol}"()\n'
                       f'define void @f() {{\n  call void @"{symbol}"()\n  ret void\n}}\n')
            self.assertEqual(listed(self.missing("a.ll")), [name])

    def test_a_symbol_whose_name_is_vast_stays_mangled(self):
        """Each pair holds the one before it twice. Spelt out, these would take terabytes."""
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        cpp = "_Z1fI1pIiiE" + "".join(f"S0_IS{digit}_S{digit}_E" for digit in digits[1:]) + "Evv"
        rust, last = "_RINvC1a1fu", len("INvC1a1f")
        for _ in range(40):
            high, low = divmod(last - 1, 62)
            base = digits[:10] + digits[10:].lower() + digits[10:]
            last, rust = len(rust) - 2, rust + "T" + 2 * f"B{base[high]}{base[low]}_" + "E"
        for symbol in cpp, rust + "E":
            self.write("a.ll", f"declare void @{symbol}()\n"
                       f"define void @f() {{\n  call void @{symbol}()\n  ret void\n}}\n")
            self.assertIn(symbol[:40], self.missing("a.ll").stderr)

    def test_a_profile_leaves_out_the_linkers_numbers(self):
        self.write("a.c", "static int mix(int a) { return a * a; }\nint other(int);\n"
                          "[[circuit]] int f([[private_input]] int a) { return other(mix(a)); }")
        self.write("b.c", "static int mix(int a) { return a * a * a; }\n"
                          "int other(int a) { return mix(a); }")
        self.assigner("-b", "a.c", "-b", "b.c", "--profile", "a.folded", *self.input_flags([], [5]))
        self.assertEqual(set(re.findall(r";(mix\S*) \((\w)", self.read("a.folded").decode())),
                         {("mix", "a"), ("mix", "b")})

    def test_a_profile_names_constrained_templates(self):
        self.write("a.cpp", CONCEPTS)
        self.assigner("-b", "a.cpp", "--profile", "a.folded", *self.input_flags([], [5]))
        self.assertEqual(set(re.findall(r";(.*?) \(a.cpp", self.read("a.folded").decode())),
                         {"shop::square<unsigned int>", "shop::Cart::operator<<unsigned int>"})
