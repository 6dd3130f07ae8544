# Turns one --help into roff: usage lines, paragraphs, then headed lists of options, then examples.
# The main command's parts become sections; a subcommand gets one section.

function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function trimmed(text) {
    sub(/^ +/, "", text)
    return text
}

function section(title) {
    print (subcommand == "" ? ".SH " toupper(title) : ".PP")
}

function option(line,    gap) {
    gap = index(line, "  ")
    print ".TP"
    print "\\fB" roff(gap ? substr(line, 1, gap - 1) : line) "\\fR"
    if (gap) {
        print roff(trimmed(substr(line, gap)))
    }
}

NR == 1 {
    print ".SH " (subcommand == "" ? "SYNOPSIS" : "ASSIGNER " toupper(subcommand))
    sub(/^[Uu]sage:/, "")
    part = "usage"
}
part == "usage" && $0 == "" { section("description"); part = "text"; next }
part == "usage" { print "\\fB" roff(trimmed($0)) "\\fR\n.br"; next }

$0 == "options:" { section("options"); part = "options"; next }
$0 == "examples:" { section("examples"); part = "examples"; next }
$0 == "" { starts_paragraph = 1; next }

part == "text" { print (starts_paragraph ? ".PP\n" : "") roff($0); starts_paragraph = 0 }

part == "options" && /^[^ ]/ { print ".SS " roff(toupper(substr($0, 1, 1)) substr($0, 2, length - 2)); next }
part == "options" && /^(  |      )-/ { option(trimmed($0)); next }
part == "options" { print roff(trimmed($0)) }

part == "examples" && /^    / { print ".RS\n.nf\n" roff(trimmed($0)) "\n.fi\n.RE"; next }
part == "examples" { print ".PP\n" roff(trimmed($0)) }
