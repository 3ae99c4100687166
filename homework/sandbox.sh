#!/usr/bin/env bash
# Run nbgrader with no network, seeing only Python and the course, and writing only the marks.
# Usage, on Linux with bubblewrap: ./sandbox.sh nbgrader autograde hw1
set -euo pipefail
cd "$(dirname "$0")"
mkdir -p autograded

readable=()
while read -r path; do
    readable+=(--ro-bind-try "$path" "$path")
done < <(
    printf '%s\n' /usr /bin /lib /lib64 /etc/passwd /etc/alternatives /etc/fonts
    printf '%s\n' "$PWD"/{nbgrader_config.py,course,source,submitted}
    python -c "import sys, lvmbook.folders
print(sys.prefix, sys.base_prefix, getattr(sys, '_home', None) or sys.prefix, sep='\n')
print(lvmbook.__path__[0], lvmbook.folders.DATA, sep='\n')"
)
exec bwrap --unshare-all --die-with-parent --new-session --dev /dev --proc /proc --tmpfs /tmp \
    "${readable[@]}" --bind "$PWD"/autograded{,} --bind "$PWD"/gradebook.db{,} --chdir "$PWD" \
    --clearenv --setenv PATH "$PATH" --setenv HOME /tmp --setenv LANG C.UTF-8 \
    --setenv PYTHONPATH "${PYTHONPATH-}" --setenv TRAITLETS_APPLICATION_RAISE_CONFIG_FILE_ERROR 1 "$@"
