// The links of std::list: a ring through a head node.
#include <list>

namespace std::__detail {

static void join(_List_node_base *first, _List_node_base *second) {
    first->_M_next = second;
    second->_M_prev = first;
}

void _List_node_base::_M_hook(_List_node_base *const before) noexcept {
    join(before->_M_prev, this);
    join(this, before);
}

void _List_node_base::_M_unhook() noexcept {
    join(_M_prev, _M_next);
}

// Moves the nodes from `first` up to `end` in front of this one.
void _List_node_base::_M_transfer(_List_node_base *const first,
                                  _List_node_base *const end) noexcept {
    if (this != end && first != end) {
        _List_node_base *last = end->_M_prev;
        join(first->_M_prev, end);
        join(_M_prev, first);
        join(last, this);
    }
}

void _List_node_base::_M_reverse() noexcept {
    _List_node_base *node = this;
    do {
        std::swap(node->_M_next, node->_M_prev);
        node = node->_M_prev;
    } while (node != this);
}

void _List_node_base::swap(_List_node_base &a, _List_node_base &b) noexcept {
    _List_node_base spare = {&spare, &spare};
    spare._M_transfer(a._M_next, &a);
    a._M_transfer(b._M_next, &b);
    b._M_transfer(spare._M_next, &spare);
}

} // namespace std::__detail
