// The system's red-black tree, destroyed by a loop.
//
// The original descends into both subtrees of each node that there may be, so with private keys its
// cost doubles with each. A member cannot be overloaded, so a macro replaces the calls that erase
// the whole tree, `_M_erase(_M_begin())`, and leaves every other use of that name as it is.
#pragma once
#pragma GCC system_header

#if defined __ASSIGNER__ && __cplusplus >= 201103L
#include <assigner/known.h>

namespace assigner {

// At least the number of nodes in a tree of this size, as a constant.
size_t most_nodes(size_t count) noexcept;

// From the last key to the first, as the original goes. Each step drops a node or lifts its right
// child above it, and no node is lifted twice.
template <typename Link, typename Drop> void drop_tree(Link root, size_t count, Drop drop) {
    decltype(root->_M_left) node = root;
    size_t most = __assigner_is_pooled() ? 0 : most_nodes(count);
    for (size_t step = 0; (__assigner_is_pooled() || step / 2 < most) && node; step++) {
        auto right = node->_M_right;
        if (right) {
            node->_M_right = right->_M_left;
            right->_M_left = node;
            node = right;
        } else {
            auto left = node->_M_left;
            drop(static_cast<Link>(node));
            node = left;
        }
    }
}

} // namespace assigner

#define ASSIGNER_SECOND(first, second, ...) second
#define ASSIGNER_CHOOSE(...) ASSIGNER_SECOND(__VA_ARGS__, )
#define ASSIGNER_ERASE__M_begin()                                                                  \
    , (assigner::drop_tree(_M_begin(), size(),                                                     \
                           [this](decltype(_M_begin()) node) { _M_drop_node(node); }))
#define _M_erase(node) ASSIGNER_CHOOSE(ASSIGNER_ERASE_##node, _M_erase(node))
#endif

#include_next <bits/stl_tree.h>

#undef _M_erase
#undef ASSIGNER_ERASE__M_begin
#undef ASSIGNER_CHOOSE
#undef ASSIGNER_SECOND
