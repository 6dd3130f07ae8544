// Builds a search tree of private keys, and proves the least key that is not below a public one.
#include <stdint.h>
#include <stdlib.h>

enum { KEYS = 12 };

typedef struct {
    uint32_t keys[KEYS];
} Keys;

typedef struct Node {
    struct Node *left;
    struct Node *right;
    uint32_t key;
} Node;

// A link can only lead to a later node, so these loops end without --max-iterations.
static void insert(Node **link, uint32_t key) {
    while (*link) {
        link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    }
    Node *leaf = calloc(1, sizeof *leaf);
    if (!leaf) {
        abort();
    }
    leaf->key = key;
    *link = leaf;
}

// -1 if there is none.
[[circuit]] int64_t ceiling(uint32_t wanted, [[private_input]] Keys set) {
    Node *root = NULL;
    for (int i = 0; i < KEYS; i++) {
        insert(&root, set.keys[i]);
    }
    int64_t best = -1;
    for (const Node *node = root; node; node = node->key < wanted ? node->right : node->left) {
        best = node->key < wanted ? best : node->key;
    }
    return best;
}
