# shellcheck shell=bash
# Bash completion for stacko. Commands and options come from its own --help.

_stacko_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_stacko() {
    local program=${1/#\~/$HOME} word=$2 option=$3 command=${COMP_WORDS[1]}
    COMPREPLY=()
    if [ "$COMP_CWORD" -eq 1 ]; then
        _stacko_offer "$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
            --help --version" "$word"
        return
    fi

    # Bash splits --rule=strict into three words.
    [ "$option" != = ] || option=${COMP_WORDS[COMP_CWORD - 2]}
    case $option in
    --rule) _stacko_offer 'match-symbol wild-pays strict die hints' "$word" ;;
    --mains) _stacko_offer '50 60' "$word" ;;
    --profile | --save) _stacko_offer "$("$program" profiles 2>/dev/null | cut -d' ' -f1)" "$word" ;;
    --lang) _stacko_offer 'en mn' "$word" ;;
    *)
        if [[ $word == -* ]]; then
            _stacko_offer "$("$program" "$command" --help 2>/dev/null |
                sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')" "$word"
        fi
        ;;
    esac
}

complete -o default -F _stacko stacko
