// Before C++20, the system's headers leave the members of std::string to libstdc++.so, which
// circuits lack.
#pragma GCC system_header

#include_next <bits/c++config.h>

#if defined __ASSIGNER__ && __cplusplus < 202002L
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE 0
#endif
