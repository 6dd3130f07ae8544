# shellcheck shell=bash
# Bash completion for assigner. It reads the command's own --help, so the two cannot differ.

# Prints "FLAG VALUE" for each spelling of each option in the help on standard input.
_assigner_options() {
    sed -nE 's/^(  |      )(-([^ ]| [^ ])+).*/\2/p' |
        sed -E 's/^(-.), (--[^ ]+)(.*)/\1\3\n\2\3/'
}

_assigner_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

_assigner_offer_paths() {
    compopt -o filenames 2>/dev/null
    _assigner_offer "$@"
}

_assigner() {
    local command=${1/#\~\//$HOME/} word=$2 previous=$3 help subcommands options value
    COMPREPLY=()
    help=$("$command" --help 2>/dev/null) || return 0
    subcommands=$(sed -n '/^$/q; s/^ *assigner \([a-z][a-z-]*\).*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
        help=$("$command" "${COMP_WORDS[1]}" --help)
    fi
    options=$(_assigner_options <<<"$help")

    # Bash splits --flag=value in three.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    value=$(awk -v flag="$previous" '$1 == flag { print $2 }' <<<"$options")

    if [[ $value == *"|"* ]]; then
        _assigner_offer -W "${value//|/ }" -- "$word"
    elif [[ $value == BUDGET ]]; then
        _assigner_offer -W fit -- "$word"
    elif [[ $value == FOLDER ]]; then
        _assigner_offer_paths -d -- "$word"
    elif [[ -n $value && $value != FILE ]]; then
        return 0
    elif [[ -z $value && $word == -* ]]; then
        _assigner_offer -W "$(sed -E 's/ .*//; s/^(-[a-z]+=?)[A-Z]+$/\1/' <<<"$options")" -- "$word"
    elif ((COMP_CWORD == 1)); then
        _assigner_offer -W "$subcommands" -- "$word"
    else
        _assigner_offer_paths -f -- "$word"
    fi
}

complete -F _assigner assigner
