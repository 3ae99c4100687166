#!/usr/bin/env bash
# Run a command with no network, and with no sight of your files but this course and Python.
# Usage, on Linux with bubblewrap: ./sandbox.sh nbgrader autograde hw1
set -euo pipefail
cd "$(dirname "$0")"

visible=()
while read -r folder; do
    visible+=(--ro-bind-try "$folder" "$folder")
done < <(
    printf '%s\n' /usr /bin /lib /lib64 /etc/passwd /etc/alternatives /etc/fonts
    python -c "import sys, lvmbook.folders as book
print(sys.prefix, sys.base_prefix, sys.modules['lvmbook'].__path__[0], book.DATA, sep='\n')
print(getattr(sys, '_home', None) or sys.prefix)"
)
exec bwrap --unshare-all --die-with-parent --new-session --dev /dev --proc /proc --tmpfs /tmp \
    "${visible[@]}" --bind "$PWD" "$PWD" --ro-bind "$PWD/source" "$PWD/source" \
    --ro-bind "$PWD/course" "$PWD/course" --ro-bind "$PWD/sandbox.sh" "$PWD/sandbox.sh" \
    --ro-bind "$PWD/nbgrader_config.py" "$PWD/nbgrader_config.py" \
    --clearenv --setenv PATH "$PATH" --setenv HOME /tmp --setenv LANG C.UTF-8 "$@"
