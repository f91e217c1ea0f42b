# What the scripts in this folder share.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# Install those of these Debian packages that are missing.
need() {
    local installed apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    installed=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null || true)
    if [ "$(grep -cx installed <<<"$installed")" -ne $# ]; then
        [ "$(id -u)" -eq 0 ] || apt=(sudo "${apt[@]}")
        "${apt[@]}" update
        "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
    fi
}
