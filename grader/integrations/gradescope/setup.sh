#!/usr/bin/env bash
# Gradescope runs this as root, once, when it builds the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
umask 022  # student code runs as another user, and imports from the environment

# The image keeps the uploaded zip, with the references in it.
if [ -e "$root/../tmp/autograder.zip" ]; then
    chmod go= "$root/../tmp/autograder.zip"
fi

usable='import ctypes, ensurepip, sys; ctypes.CDLL("libseccomp.so.2"); assert sys.version_info >= (3, 11)'
python=/usr/bin/python3
if ! "$python" -c "$usable" 2>/dev/null; then
    # Ubuntu 22.04's own python3 is 3.10, and 3.11 is a separate package.
    "$python" -c 'import sys; assert sys.version_info >= (3, 11)' 2>/dev/null || python=/usr/bin/python3.11
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "${python##*/}" "${python##*/}-venv" libseccomp2
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir -r "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/grader"

# A fault shows now, in the build's log, and not on the first student.
cd "$root/source"
"$root/venv/bin/python" -m grader.integrations.gradescope.run "$root" --self-test
