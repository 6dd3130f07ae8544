// The links of std::map and std::set. The header node is red: its parent is the root, and its
// children are the first and last nodes. All others are black, for this is a treap.
//
// A rotation that only some runs make lets either of two nodes be above the other, and then no
// search is known to end. So the tree is balanced only for as long as its shape is certain.
#include <assigner/known.h>
#include <map>

namespace {

using Node = std::_Rb_tree_node_base;
using Side = Node *Node::*;

constexpr Side LEFT = &Node::_M_left;
constexpr Side RIGHT = &Node::_M_right;

// No tree is deeper than this, which gives a walk from a private node a constant end.
size_t insertions;

// A walk from node to node meets no more than were inserted, which gives a loop over a private tree
// a constant end. This is where the last step of one led, and how many it has taken.
const Node *walker;
size_t steps_walked;

bool is_header(const Node *node) {
    return node->_M_color == std::_S_red;
}

bool is_certain(const Node *node) {
    return __assigner_is_certain(reinterpret_cast<uintptr_t>(node));
}

uint64_t priority(const Node *node) {
    uint64_t mixed = reinterpret_cast<uintptr_t>(node);
    for (int round = 0; round < 3; round++) {
        mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    }
    return mixed;
}

// A walk may start anew at any time, so it goes on only from what is visibly the same pointer.
void count_step(const Node *from, const Node *to) {
    auto address = reinterpret_cast<uintptr_t>(from);
    bool is_constant = __assigner_bound(address) == ~__assigner_bound(~address);
    bool goes_on = !is_constant && !__assigner_bound(from != walker);
    steps_walked = goes_on ? steps_walked + 1 : 1;
    walker = to;
    if (steps_walked > __assigner_bound(insertions)) {
        __builtin_trap();
    }
}

Node *furthest(Node *node, Side side) {
    for (size_t steps = __assigner_bound(insertions); steps && node->*side; steps--) {
        node = node->*side;
    }
    return node;
}

// The header if there is none.
Node *neighbour(Node *node, Side ahead, Side behind) {
    if (node->*ahead) {
        return furthest(node->*ahead, behind);
    }
    Node *parent = node->_M_parent;
    for (size_t steps = __assigner_bound(insertions);
         steps && !is_header(parent) && parent->*ahead == node; steps--) {
        node = parent;
        parent = node->_M_parent;
    }
    return parent;
}

void attach(Node *parent, Side side, Node *child) {
    parent->*side = child;
    if (child) {
        child->_M_parent = parent;
    }
}

void replace(Node *old, Node *successor, Node &header) {
    Node *parent = old->_M_parent;
    if (parent == &header) {
        attach(parent, &Node::_M_parent, successor);
    } else if (parent->_M_left == old) {
        attach(parent, LEFT, successor);
    } else {
        attach(parent, RIGHT, successor);
    }
}

void rotate_up(Node *node, Node &header) {
    Node *parent = node->_M_parent;
    Side outer = parent->_M_left == node ? LEFT : RIGHT;
    Side inner = outer == LEFT ? RIGHT : LEFT;
    replace(parent, node, header);
    attach(parent, outer, node->*inner);
    attach(node, inner, parent);
}

bool should_rise(const Node *node, const Node &header) {
    const Node *parent = node->_M_parent;
    return is_certain(parent) && parent != &header && is_certain(parent->_M_parent) &&
           is_certain(parent->_M_left) && is_certain(parent->_M_right) &&
           priority(node) > priority(parent);
}

} // namespace

// A program that brings its own links has made no insertions here.
size_t assigner::most_nodes(size_t count) noexcept {
    size_t inserted = __assigner_bound(insertions);
    size_t most = __assigner_bound(count);
    return inserted && inserted < most ? inserted : most;
}

namespace std {

Node *_Rb_tree_increment(Node *node) noexcept {
    Node *next = neighbour(node, RIGHT, LEFT);
    if (!__assigner_is_pooled()) {
        count_step(node, next);
    }
    return next;
}

Node *_Rb_tree_decrement(Node *node) noexcept {
    return is_header(node) ? node->_M_right : neighbour(node, LEFT, RIGHT);
}

const Node *_Rb_tree_increment(const Node *node) noexcept {
    return _Rb_tree_increment(const_cast<Node *>(node));
}

const Node *_Rb_tree_decrement(const Node *node) noexcept {
    return _Rb_tree_decrement(const_cast<Node *>(node));
}

void _Rb_tree_insert_and_rebalance(bool on_left, Node *node, Node *parent, Node &header) noexcept {
    insertions++;
    // A node that comes back may be behind a walk that has passed it.
    if (!__assigner_is_pooled() && __assigner_bound(node->_M_parent != nullptr)) {
        walker = nullptr;
    }
    *node = {_S_black, parent, nullptr, nullptr};
    if (parent == &header) {
        header._M_parent = header._M_left = header._M_right = node;
    } else if (on_left) {
        header._M_left = header._M_left == parent ? node : header._M_left;
        parent->_M_left = node;
    } else {
        header._M_right = header._M_right == parent ? node : header._M_right;
        parent->_M_right = node;
    }
    while (is_certain(node) && should_rise(node, header)) {
        rotate_up(node, header);
    }
}

Node *_Rb_tree_rebalance_for_erase(Node *const node, Node &header) noexcept {
    Node *first = header._M_left == node ? neighbour(node, RIGHT, LEFT) : header._M_left;
    Node *last = header._M_right == node ? neighbour(node, LEFT, RIGHT) : header._M_right;
    Node *left = node->_M_left;
    Node *right = node->_M_right;
    // Hanging one subtree below the other lifts no node above one of its ancestors.
    if (left && right) {
        attach(furthest(right, LEFT), LEFT, left);
    }
    replace(node, right ? right : left, header);
    header._M_left = first;
    header._M_right = last;
    return node;
}

} // namespace std
