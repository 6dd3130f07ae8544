#include "../include/assigner/network.h"

assigner_network assigner_network_start(size_t count, size_t room) {
    size_t places = __assigner_bound(count);
    return (assigner_network){.places = places < room ? places : room, .run = 1, .distance = 1};
}

// A merge first pairs its two runs, and then, ever closer, each odd block with the one after it.
static bool is_pair(const assigner_network *network, size_t low) {
    bool in_odd_block = low & network->distance;
    bool in_one_merge = (low ^ (low + network->distance)) < 2 * network->run;
    return in_one_merge && in_odd_block == (network->distance != network->run);
}

bool assigner_network_next(assigner_network *network) {
    while (network->run < network->places) {
        network->low = network->next++;
        network->high = network->low + network->distance;
        if (network->high >= network->places) {
            network->run *= network->distance == 1 ? 2 : 1;
            network->distance = network->distance == 1 ? network->run : network->distance / 2;
            network->next = 0;
        } else if (is_pair(network, network->low)) {
            return true;
        }
    }
    return false;
}
