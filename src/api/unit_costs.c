// A unit is charged for one instance. A profile needs those costs under each chain of calls that
// leads to an instance, as often as it does. Sites and costs are as in a builder: 0 is no site.
#include "api/handles.h"
#include "support/intern.h"

// What a profile can tell apart. Names and paths are shared within a module.
typedef struct {
    const IrFunction *function;
    const char *file;
    uint32_t line;
    uint32_t caller; // a chain plus one, or 0
} Chain;

// The first site of some chain in a unit, and the sum over all sites of that chain.
typedef struct {
    uint32_t unit;
    uint32_t chain;
    uint32_t site;
    uint64_t amount;
} Share;

typedef INTERNED(Share) ShareSet;

// Writes the chain plus one of each site. A caller comes before its callees.
static bool number_chains(const Execution *execution, uint32_t *numbers) {
    INTERNED(Chain) chains = {0};
    bool done = true;
    for (size_t i = 0; done && i < execution->sites.count; i++) {
        Site site = execution->sites.items[i];
        Place place = site.instruction ? site.instruction->place : site.function->place;
        Chain chain = {site.function, place.file, place.line,
                       site.caller == IR_NONE ? 0 : numbers[site.caller + 1]};
        const Chain *known = INTERN(&chains, &chain, function, caller);
        done = known != NULL;
        numbers[i + 1] = known ? (uint32_t)(known - chains.items) + 1 : 0;
    }
    INTERN_FREE(&chains);
    return done;
}

static bool add_share(ShareSet *shares, Share share, uint64_t amount) {
    Share *known = INTERN(shares, &share, unit, chain);
    if (known) {
        known->amount += amount;
    }
    return known != NULL;
}

// Those of a unit end at ends[unit + 1].
static bool gather_costs(const UnitCircuitList *units, const uint32_t *chains, ShareSet *costs,
                         size_t *ends) {
    bool done = true;
    for (uint32_t unit = 0; unit < units->count; unit++) {
        const CostList *own = &units->items[unit].costs;
        for (uint32_t site = 0; done && site < own->count; site++) {
            done = !own->items[site] ||
                   add_share(costs, (Share){unit, chains[site], site, 0}, own->items[site]);
        }
        ends[unit + 1] = costs->count;
    }
    return done;
}

uint32_t unit_site_in_call(CompiledCircuit *circuit, uint32_t unit, uint32_t site,
                           uint32_t call_site) {
    SiteMover mover = execution_site_mover(&circuit->execution);
    return mover.move(mover.context, site, circuit->units.items[unit].site, call_site);
}

static bool charge(CompiledCircuit *circuit, Share cost, Share calls) {
    uint32_t site = unit_site_in_call(circuit, calls.unit, cost.site, calls.site);
    if (site >= circuit->costs.count && !VEC_RESIZE(&circuit->costs, (size_t)site + 1)) {
        return false;
    }
    circuit->costs.items[site] += cost.amount * calls.amount;
    return true;
}

bool run_charge_units(assigner_run *run) {
    CompiledCircuit *circuit = &run->circuit;
    ShareSet costs = {0};
    ShareSet calls = {0};
    uint32_t *chains = calloc(circuit->execution.sites.count + 1, sizeof *chains);
    size_t *ends = calloc(circuit->units.count + 1, sizeof *ends);
    bool done = chains && ends && number_chains(&circuit->execution, chains) &&
                gather_costs(&circuit->units, chains, &costs, ends);
    for (size_t i = 0; done && i < circuit->call_sites.count; i++) {
        uint32_t site = circuit->call_sites.items[i];
        done = add_share(&calls, (Share){circuit->steps.calls.items[i].unit, chains[site], site, 0},
                         1);
    }
    for (size_t i = 0; done && i < calls.count; i++) {
        uint32_t unit = calls.items[i].unit;
        for (size_t k = ends[unit]; done && costs.items && k < ends[unit + 1]; k++) {
            done = charge(circuit, costs.items[k], calls.items[i]);
        }
    }
    free(chains);
    free(ends);
    INTERN_FREE(&costs);
    INTERN_FREE(&calls);
    return done ? diag_ok(&run->diag) : diag_out_of_memory(&run->diag);
}
