# Sourced by the other scripts, which set $root.

# find_python EXTRAS. Arcade's physics library has no wheels for Python 3.14.
find_python() {
    case "$1" in *game*) newest=13 ;; *) newest=14 ;; esac
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "This needs Python 3.11 to 3.$newest. Install one, or name it in PYTHON." >&2
    return 1
}

# use_environment FOLDER EXTRAS: make or refresh a virtual environment, and set $bin to its programs.
use_environment() {
    folder="$root/$1"
    stamp="$(cksum < "$root/pyproject.toml") $root $2"
    if [ "$(cat "$folder/.installed" 2>/dev/null)" != "$stamp" ]; then
        echo "Setting up $1. This happens once, and takes a minute." >&2
        python=$(find_python "$2")
        "$python" -m venv "$folder" >&2 </dev/null
        [ -d "$folder/bin" ] && bin="$folder/bin" || bin="$folder/Scripts"
        (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check -e ".$2") >&2 </dev/null
        echo "$stamp" > "$folder/.installed"
        (cd "$root" && "$bin/python" -m compileall -q pixeltools procedural demos) >&2 || true
    fi
    [ -d "$folder/bin" ] && bin="$folder/bin" || bin="$folder/Scripts"
}
