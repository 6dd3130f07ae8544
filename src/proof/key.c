// A key's file. It starts as a proof's does, with "ASGNVKEY", the XXH3 of all that follows, and the
// version, 1, in 8 bytes each. Further numbers take seven bits to a byte, as in a plan, and a list
// is a count and its items.
//
//   types          1, or 0 if it was made from a circuit and a table
//   description    its size; items 1 to 4 of a plan's (plan/format/file_format.h); two zeros; and
//                  item 8, which may be missing
//   circuit        ten lists, whose items key_circuit.c spells: coefficients' limbs, cells, nodes,
//                  expressions, gates, lookups, lookup gates, tables, copies, public lengths
//   fixed columns  for each constant and then each selector column: its first row that is not zero,
//                  the rows up to the last, a cell's width in bytes, and those cells, little-endian
//
// It holds no code, and no input that is not pinned. halo2 has no file for its own key, so that is
// derived again from these. Nothing here depends on how a release lays circuits out, so a key must
// verify the proofs of its circuit in every later one.
#include "proof/key.h"

#include "backend/plonk/check/subject.h"
#include "field/portable.h"

const FileKind KEY_KIND = {"ASGNVKEY", 1, "key", "assigner verify --save-key"};

// A column without values has one cell all the same.
static bool column_suits(const ProofKey *key, size_t column, uint64_t values) {
    return key->circuit.public_sizes.items[column] == (values ? values : 1);
}

// Several provers' circuits have a column of shared values, before that of the results.
static bool has_public_columns(const Circuit *circuit, Place place, Diag *diag) {
    size_t count = circuit->public_sizes.count;
    return count == INPUT_COLUMN + 1 || count == RESULT_COLUMN + 1 ||
           DIAG_FAIL(diag, ASSIGNER_UNSUPPORTED, place,
                     "the circuit gives the lengths of %zu public columns, and a proof has one for "
                     "the inputs and one for the results; if it is one of several provers' parts, "
                     "make it without --max-num-provers",
                     count);
}

static bool can_be_proved(const Circuit *circuit, const Table *table, Place place, Diag *diag) {
    return has_public_columns(circuit, place, diag) &&
           check_shape(
               &(CheckSubject){.circuit = circuit, .table = table, .place = place, .diag = diag});
}

// A key's format does not follow a plan's. Where a plan of version 1 has its messages and its
// hints, which are of no use to a verifier, there are two empty lists. The facts may be missing.
static void codec_key_description(Codec *codec, Description *description) {
    codec_interface(codec, description);
    codec_number(codec, 0, 0);
    codec_number(codec, 0, 0);
    if (!codec_reads(codec) || codec->at < codec->end) {
        codec_facts(codec, description);
    }
}

static bool write_description(Codec *codec, Description description, const Table *table,
                              Arena *arena) {
    FileShape shape = {.rows = table->rows, .padded_rows = table->padded_rows};
    memcpy(shape.columns, table->columns, sizeof shape.columns);
    description.files.items = &shape;
    description.files.count = 1;
    if (!description.is_string &&
        !(description.is_string = ARENA_NEW(arena, bool, description.entry.parameter_count))) {
        return diag_out_of_memory(codec->diag);
    }
    Codec inner = {.diag = codec->diag};
    codec_key_description(&inner, &description);
    const uint8_t *bytes = (const uint8_t *)text_string(&inner.written);
    codec_bytes(codec, &bytes, codec_number(codec, inner.written.count, UINT64_MAX));
    codec_free(&inner);
    return codec_require(codec, !inner.has_failed);
}

static bool write_key(Text *file, KeySource source, Diag *diag) {
    Codec codec = {.diag = diag};
    Arena arena = {0};
    NumPool numbers;
    Description untyped = {0};
    Circuit circuit = *source.circuit;
    num_pool_init(&numbers, diag);
    envelope_begin(&codec.written, &KEY_KIND);
    codec_number(&codec, source.description != NULL, 1);
    if ((source.description || describe_untyped(&untyped, &circuit, &numbers, &arena)) &&
        write_description(&codec, source.description ? *source.description : untyped, source.table,
                          &arena)) {
        codec_circuit(&codec, &circuit);
        fixed_columns_write(&codec, source.table);
    }
    if (codec.has_failed) {
        diag_report(diag, ASSIGNER_UNSUPPORTED, (Place){.file = source.name},
                    "the circuit is beyond what a key can describe");
    }
    *file = codec.written;
    codec.written = (Text){0};
    codec_free(&codec);
    num_pool_free(&numbers);
    arena_free(&arena);
    return diag_ok(diag) && envelope_seal(file, diag);
}

bool key_make(ProofKey *key, KeySource source, Diag *diag) {
    return can_be_proved(source.circuit, source.table, (Place){.file = source.name}, diag) &&
           write_key(&key->bytes, source, diag) && key_open(key, source.name, diag);
}

static bool read_description(ProofKey *key, Codec *codec) {
    const uint8_t *bytes = NULL;
    uint64_t size = codec_number(codec, 0, UINT64_MAX);
    codec_bytes(codec, &bytes, size);
    if (codec->has_failed) {
        return false;
    }
    Codec inner = {.diag = codec->diag,
                   .at = bytes,
                   .end = bytes + size,
                   .arena = codec->arena,
                   .numbers = codec->numbers};
    codec_key_description(&inner, &key->description);
    codec_free(&inner);
    return codec_require(&inner, inner.at == inner.end && !key->description.is_r1cs &&
                                     key->description.files.count == 1);
}

static bool open_field(ProofKey *key) {
    NumView view;
    mpz_srcptr modulus = num_view(&view, key->description.modulus);
    return mpz_sgn(modulus) > 0 && mpz_odd_p(modulus) && mpz_size(modulus) == ELEMENT_LIMBS &&
           (key->field = field_open_portable(modulus, &key->diag)) && key->field->name;
}

static bool read_key(ProofKey *key) {
    const uint8_t *bytes = (const uint8_t *)key->bytes.items;
    Codec codec = {.diag = &key->diag,
                   .at = bytes + sizeof(Envelope),
                   .end = bytes + key->bytes.count,
                   .arena = &key->arena,
                   .numbers = &key->numbers};
    CODEC_BOOL(&codec, key->has_types);
    if (!read_description(key, &codec) || !open_field(key)) {
        return false;
    }
    const FileShape *shape = key->description.files.items;
    key->circuit.field = key->field;
    key->fixed =
        (Table){.field = key->field, .rows = shape->rows, .padded_rows = shape->padded_rows};
    memcpy(key->fixed.columns, shape->columns, sizeof shape->columns);
    codec_circuit(&codec, &key->circuit);
    fixed_columns_read(&codec, &key->columns, &key->fixed);
    return codec_require(&codec, codec.at == codec.end);
}

static bool suits_interface(ProofKey *key, Place place) {
    const Interface *interface = &key->interface;
    return (column_suits(key, INPUT_COLUMN, interface_input_values(interface, &key->numbers)) &&
            (key_hides_result(key) ||
             column_suits(key, RESULT_COLUMN, interface_result_values(interface)))) ||
           DIAG_FAIL(&key->diag, ASSIGNER_BAD_INPUT, place,
                     "the circuit's public columns do not suit the inputs and the result of '%s'",
                     interface->entry->source_name);
}

bool key_open(ProofKey *key, const char *name, Diag *diag) {
    Place place = {.file = name};
    num_pool_init(&key->numbers, &key->diag);
    if (envelope_check(&key->bytes, &KEY_KIND, name, &key->diag) &&
        (read_key(key) || envelope_refuse(&KEY_KIND, name, "it is malformed", &key->diag)) &&
        can_be_proved(&key->circuit, &key->fixed, place, &key->diag) &&
        interface_of_plan(&key->interface, &key->description, &key->numbers, &key->arena) &&
        suits_interface(key, place) && lengths_find(&key->lengths, &key->interface, &key->diag) &&
        key_take_fingerprint(key) && diag_ok(&key->diag)) {
        return true;
    }
    *diag = key->diag;
    return false;
}

void key_free(ProofKey *key) {
    VEC_FREE(&key->lengths);
    field_close(key->field);
    if (key->numbers.diag) {
        num_pool_free(&key->numbers);
    }
    arena_free(&key->arena);
    text_free(&key->bytes);
}
