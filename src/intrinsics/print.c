// printf and its relatives. They run outside the circuit and add no constraints.
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "interp/run/run.h"
#include "intrinsics/intrinsics.h"

// All streams are one. Functions that take a stream first skip it.
enum { PRINTF, FPRINTF, PUTS, FPUTS, PUTCHAR, FWRITE, FIELD, FIELD_AT, BY_CALL };

enum { LONGEST_FIELD = 4096 };

typedef struct {
    Machine *machine;
    const IrInstruction *call;
    const Value *arguments;
    uint32_t next;
} Formatter;

// Arguments that are not scalars would shift the leaves, so they end the formatting.
static bool next_argument(Formatter *formatter, IrTypeKind kind, Value *value) {
    uint32_t index = formatter->next++;
    IrTypeKind found = index + 1 < formatter->call->operand_count
                           ? formatter->call->operands[index].type->kind
                           : IR_TYPE_VOID;
    if (found != kind || formatter->call->operands[index].type->bits > 64) {
        machine_fail_if(formatter->machine, NUM_ONE,
                        "an argument of printf does not suit its format");
        return false;
    }
    *value = formatter->arguments[index];
    return true;
}

// A width or precision, or `absent`.
static int read_count(Formatter *formatter, const char **format, int absent) {
    Value value = {0};
    char *end = NULL;
    long count = **format >= '0' && **format <= '9' ? strtol(*format, &end, 10) : absent;
    if (**format == '*' && next_argument(formatter, IR_TYPE_INTEGER, &value)) {
        count = (int32_t)num_low_u64(value.bits);
    }
    *format = end ? end : *format + (**format == '*');
    count = count > LONGEST_FIELD ? LONGEST_FIELD : count;
    return (int)(count < -LONGEST_FIELD ? -LONGEST_FIELD : count);
}

static uint32_t read_length(const char **format) {
    size_t halves = strspn(*format, "h");
    size_t longs = strspn(*format + halves, "ljzt");
    *format += halves + longs;
    return longs ? 64 : 32U >> (halves < 2 ? halves : 2);
}

// The host's format is put together from checked parts; none of it is the user's text.
typedef struct {
    char format[24];
    int width;
    int precision;
} Conversion;

static void convert_integer(Formatter *formatter, const Conversion *conversion, char letter,
                            uint32_t bits) {
    NumPool *numbers = formatter->machine->trace->numbers;
    Value value;
    if (next_argument(formatter, letter == 'p' ? IR_TYPE_POINTER : IR_TYPE_INTEGER, &value)) {
        Num number = letter == 'd' || letter == 'i'
                         ? num_signed(numbers, value.bits, bits)
                         : num_bits(numbers, value.bits, 0, letter == 'p' ? 64 : bits);
        text_printf(formatter->machine->printed, conversion->format, conversion->width,
                    conversion->precision, (unsigned long long)num_low_u64(number));
    }
}

static void convert_text(Formatter *formatter, const Conversion *conversion, char letter) {
    Value value;
    Text text = {0};
    if (letter == 's' && next_argument(formatter, IR_TYPE_POINTER, &value)) {
        size_t most = conversion->precision < 0 ? SIZE_MAX : (size_t)conversion->precision;
        machine_read_string(formatter->machine, value, most, &text);
    } else if (letter == 'c' && next_argument(formatter, IR_TYPE_INTEGER, &value)) {
        text_printf(&text, "%c", (int)(uint8_t)num_low_u64(value.bits));
    }
    int width = strchr(conversion->format, '-') ? -abs(conversion->width) : conversion->width;
    text_printf(formatter->machine->printed, "%*s", width, text_string(&text));
    text_free(&text);
}

// A circuit runs in the "C" locale, whichever one the host program has chosen.
static void convert_float(Machine *machine, const Conversion *conversion, uint64_t pattern) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", (locale_t)0);
    if (!plain) {
        diag_out_of_memory(machine->diag);
        return;
    }
    double number = 0;
    memcpy(&number, &pattern, sizeof number);
    locale_t previous = uselocale(plain);
    text_printf(machine->printed, conversion->format, conversion->width, conversion->precision,
                number);
    uselocale(previous);
    freelocale(plain);
}

static const char *convert(Formatter *formatter, const char *format) {
    Conversion conversion = {.format = "%"};
    size_t length = 1;
    size_t flags = strspn(format, "-+ #0");
    for (const char *flag = "-+ #0"; *flag; flag++) {
        if (memchr(format, *flag, flags)) {
            conversion.format[length++] = *flag;
        }
    }
    format += flags;
    conversion.width = read_count(formatter, &format, 0);
    conversion.precision = *format == '.' ? (format++, read_count(formatter, &format, 0)) : -1;
    uint32_t bits = read_length(&format);
    char letter = *format;
    bool is_integer = letter && strchr("diuoxXp", letter);
    (void)snprintf(conversion.format + length, sizeof conversion.format - length, "%s*.*%s%c",
                   letter == 'p' ? "#" : "", is_integer ? "ll" : "", letter == 'p' ? 'x' : letter);
    Value value;
    if (is_integer) {
        convert_integer(formatter, &conversion, letter, bits);
    } else if (letter == 's' || letter == 'c') {
        convert_text(formatter, &conversion, letter);
    } else if (letter == '%') {
        text_append(formatter->machine->printed, "%", 1);
    } else if (!letter || !strchr("fFeEgGaA", letter)) {
        machine_refuse(formatter->machine, "this conversion of printf is not supported");
    } else if (next_argument(formatter, IR_TYPE_FLOAT, &value)) {
        convert_float(formatter->machine, &conversion, num_low_u64(value.bits));
    }
    return format + (letter != '\0');
}

static void print_formatted(Formatter formatter) {
    Machine *machine = formatter.machine;
    Text text = {0};
    Value pointer;
    if (next_argument(&formatter, IR_TYPE_POINTER, &pointer)) {
        machine_read_string(machine, pointer, SIZE_MAX, &text);
    }
    for (const char *format = text_string(&text); *format && machine_is_running(machine);) {
        size_t plain = strcspn(format, "%");
        text_append(machine->printed, format, plain);
        size_t before = machine->printed->count;
        format = format[plain] ? convert(&formatter, format + plain + 1) : format + plain;
        machine_spend(machine, 4UL * STEPS_PER_INSTRUCTION + machine->printed->count - before);
    }
    text_free(&text);
}

static void print_byte(Machine *machine, Term byte) {
    char character = (char)num_low_u64(byte);
    text_append(machine->printed, &character, 1);
}

// The program's own code does the formatting, as in Rust.
static void print_by_call(Machine *machine, const Value *arguments) {
    const IrFunction *function = function_of_pointers(machine, arguments[0].bits, 1);
    if (!function) {
        machine_refuse(machine, "printing needs a defined function that takes one pointer");
    } else if (machine->stack.frames.count) {
        calls_enter(machine, function, arguments + 1);
    } else {
        machine_run(machine, function, arguments + 1);
    }
}

void print_on_host(Machine *machine, const IrInstruction *call, const Value *arguments,
                   int variant) {
    NumView view;
    char digits[LONGEST_FIELD];
    switch (variant) {
    case PRINTF:
    case FPRINTF:
        print_formatted((Formatter){machine, call, arguments, variant == FPRINTF});
        break;
    case PUTS:
    case FPUTS:
        machine_read_string(machine, arguments[0], SIZE_MAX, machine->printed);
        text_append(machine->printed, "\n", variant == PUTS);
        break;
    case BY_CALL:
        print_by_call(machine, arguments);
        break;
    case PUTCHAR:
        print_byte(machine, arguments[0].bits);
        break;
    case FWRITE:
        for (uint64_t i = 0, size = num_low_u64(arguments[1].bits) * num_low_u64(arguments[2].bits);
             i < size && machine_is_running(machine); i++) {
            machine_spend(machine, STEPS_PER_INSTRUCTION);
            Value at = pointer_add(machine->trace, arguments[0], num_small((int64_t)i));
            print_byte(machine, machine_load_bytes(machine, NUM_ONE, at, 1, 1).bits);
        }
        break;
    default: {
        enum { FIELD_BYTES = 32 };
        Value element = variant == FIELD_AT
                            ? machine_load_bytes(machine, NUM_ONE, arguments[0], FIELD_BYTES, 1)
                            : arguments[0];
        text_printf(machine->printed, "%s\n",
                    mpz_get_str(digits, 10, num_view(&view, element.bits)));
        break;
    }
    }
}

static void run_print(Call *call) {
    const IrInstruction *instruction = call->instruction;
    bool is_used = instruction->result != IR_NONE &&
                   machine_frame(call->machine)->flow->registers[instruction->result].is_used;
    if (is_used && call->variant == PUTCHAR) {
        call->result->bits = trace_bits(call->trace, call_bits(call, 0), 0, 8);
    } else if (is_used && call->variant == FWRITE) {
        call->result->bits =
            trace_bits(call->trace, call_bits(call, 2), 0, instruction->type->bits);
    } else if (is_used && call->variant <= FPRINTF) {
        machine_refuse(call->machine, "the result of '%s' is not known inside the circuit",
                       call->callee->source_name);
    }
    if (machine_is_running(call->machine)) {
        host_print(call, print_on_host);
    }
}

static void flush(Call *call) {
    (void)call;
}

const Intrinsic PRINT_INTRINSICS[] = {
    {"printf", "ip*", run_print, PRINTF},
    {"fprintf", "ipp*", run_print, FPRINTF},
    {"puts", "ip", run_print, PUTS},
    {"fputs", "ipp", run_print, FPUTS},
    {"putchar", "ii", run_print, PUTCHAR},
    {"putc", "iip", run_print, PUTCHAR},
    {"fputc", "iip", run_print, PUTCHAR},
    {"fwrite", "ipiip", run_print, FWRITE},
    {"fflush", "ip", flush, 0},
    {"llvm.assigner.print.native.pallas.field", "vf", run_print, FIELD},
    {"assigner_print_field", "vp", run_print, FIELD_AT},
    {PRINT_BY_CALL, "vpp", run_print, BY_CALL},
    {0},
};
