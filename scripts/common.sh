# shellcheck shell=bash
# What the scripts share. It writes only to standard error and never reads standard input,
# because both other streams may be carrying samples or frames.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

say() {
    echo "crtscope: $*" >&2
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        return 2
    }
}

# apt_get ARGUMENT...: as root, asking no questions and removing nothing.
apt_get() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -y --no-install-recommends --no-remove -o DPkg::Lock::Timeout=120 "$@"
}

# One unreachable repository fails the update, though the packages that are needed may be in reach.
update_package_lists() {
    [[ ${lists_updated-} ]] || apt_get update || true
    lists_updated=yes
}

# install_packages GROUP...: installs what is missing from those groups of packages.txt.
install_packages() {
    local wanted missing
    wanted=$(awk -v groups=" $* " 'index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$root/scripts/packages.txt" | sort -u)
    if ! command -v dpkg-query >/dev/null; then
        say "this is not Debian or Ubuntu; scripts/packages.txt lists what must be installed"
        return
    fi
    mapfile -t missing < <(comm -23 <(echo "$wanted") \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u))
    ((${#missing[@]} > 0)) || return 0
    say "installing ${missing[*]}"
    update_package_lists
    apt_get install "${missing[@]}"
}

# build FOLDER [CMAKE_OPTION...]: the options count when the folder is first configured.
build() {
    local folder=$1
    shift
    if [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
        say "building in $folder"
        quietly env CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" "$@"
    fi
    quietly cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)"
}
