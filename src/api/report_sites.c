// An execution has a site for each instruction that it ran. A report has one for each instruction
// and chain of calls that led to a cost, however often it ran.
#include "api/report_data.h"

typedef struct {
    VEC(ReportSite) sites;
    HashIndex index;
} Merger;

// Names and paths are shared within a module, so their addresses tell them apart.
static bool merge(Merger *merger, ReportSite site, uint32_t *id) {
    uint64_t hash =
        hash_mix(hash_mix(hash_mix(0, site.caller), site.place.line), (uintptr_t)site.function);
    HashProbe probe = hash_probe(&merger->index, hash);
    while (merger->sites.items && hash_next(&probe, id)) {
        ReportSite *known = &merger->sites.items[*id];
        if (known->caller == site.caller && known->function == site.function &&
            known->place.line == site.place.line && known->place.file == site.place.file) {
            known->cost += site.cost;
            return true;
        }
    }
    *id = (uint32_t)merger->sites.count;
    return VEC_PUSH(&merger->sites, site) && hash_insert(&merger->index, hash, *id);
}

static ReportSite describe_site(Site site, uint32_t caller, uint64_t cost) {
    return (ReportSite){site.function->source_name,
                        site.instruction ? site.instruction->place : site.function->place, caller,
                        site.function->is_runtime, cost};
}

// An adapter only stands for the function that it calls.
static uint32_t shown_caller(const Site *sites, size_t site) {
    uint32_t caller = sites[site].caller;
    while (caller != IR_NONE && sites[caller].function->is_adapter) {
        caller = sites[caller].caller;
    }
    return caller;
}

// `ids` is by site: first whether it leads to a cost, then its number in the report.
static bool merge_all(Merger *merger, const assigner_run *run, uint32_t *ids, size_t count) {
    const Site *sites = run->circuit.execution.sites.items;
    const uint64_t *costs = run->circuit.costs.items + 1;
    for (size_t i = count; i-- > 0;) {
        ids[i] = ids[i] || costs[i];
        if (ids[i] && shown_caller(sites, i) != IR_NONE) {
            ids[shown_caller(sites, i)] = true;
        }
    }
    uint32_t unused = 0;
    Site entry = {NULL, run->entry, IR_NONE};
    uint64_t unplaced = run->circuit.costs.items[0];
    bool done =
        !unplaced || merge(merger, describe_site(entry, REPORT_NO_CALLER, unplaced), &unused);
    for (size_t i = 0; done && i < count; i++) {
        if (ids[i]) {
            uint32_t caller = shown_caller(sites, i);
            uint32_t id = caller == IR_NONE ? REPORT_NO_CALLER : ids[caller];
            done = merge(merger, describe_site(sites[i], id, costs[i]), &ids[i]);
        }
    }
    return done;
}

bool gather_sites(Report *report, const assigner_run *run, Arena *arena) {
    if (!run->circuit.costs.count) {
        return true;
    }
    Merger merger = {0};
    uint32_t *ids = calloc(run->circuit.costs.count, sizeof *ids);
    if (ids && merge_all(&merger, run, ids, run->circuit.costs.count - 1)) {
        report->sites =
            arena_copy(arena, merger.sites.items, merger.sites.count, sizeof(ReportSite));
        report->site_count = merger.sites.count;
    }
    free(ids);
    VEC_FREE(&merger.sites);
    hash_free(&merger.index);
    return report->sites != NULL;
}
