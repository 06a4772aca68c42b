# shellcheck shell=bash
# The program works out the words; this hands them to bash-completion.
_crtscope() {
    # shellcheck disable=SC2034 # _init_completion sets them all.
    local cur prev words cword also word
    _init_completion -n =: || return
    words=("${words[@]:1:cword-1}" "${cur//\\/}")
    [[ $cur == --*=* ]] && cur=${cur#*=}
    {
        read -r also
        while IFS=$'\t' read -r word _; do
            COMPREPLY+=("$word")
        done
    } < <("${1/#\~/$HOME}" --complete "${words[@]}" 2>/dev/null)

    local count=${#COMPREPLY[@]}
    case $also in
    files) _filedir ;;
    folders) _filedir -d ;;
    esac
    # Readline quotes the words itself once there are files among them.
    ((count > 0 && ${#COMPREPLY[@]} == count)) && mapfile -t COMPREPLY < <(printf '%q\n' "${COMPREPLY[@]}")
    __ltrim_colon_completions "$cur"
} && complete -F _crtscope crtscope
