#!/usr/bin/env bash
# Programs built against commit b254901 must keep working with this library. That commit's headers
# and its description by abidw are stored here, and never change.
set -euo pipefail
library=$1 compiler=$2
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
cd "$work"

echo "A program built against those headers gets the same answers"
tar -xf "$here/b254901-headers.tar.gz"
"$compiler" -std=c11 -Wall -Werror -I. "$here/old_user.c" "$library" -o old_user
ffmpeg -v error -i "$here/../../samples/short.mp4" -frames:v 1 -f rawvideo -pix_fmt rgb24 frame
LD_LIBRARY_PATH=$(dirname "$library") ./old_user <frame | diff - <(
    printf '%s\n' "1 legal, 2 legal, 3 illegal, no match, won by 3" "saw 45 blocks" "15 layers" "15 layers"
)

echo "The test of NULL calls every exported function that takes a pointer"
while read -r name; do
    if grep -rhzoP "\b$name\([^;{]*[*[][^;{]*\);" "$here"/../../{rules,session,vision}/*.h >/dev/null; then
        grep -qw "$name" "$here/../session/test_null.c" || { echo "it lacks $name" && exit 1; }
    fi
done < <(nm -D --defined-only "$library" | grep -o 'stk_[a-z0-9_]*')

if [ "$(getconf LONG_BIT)" != 64 ]; then
    echo "Skipped: the stored description is of a 64-bit library"
    exit
fi
echo "libabigail finds no change that breaks such a program"
abidw --drop-undefined-syms --exported-interfaces-only "$library" >now.abi
grep -q "class-decl name='StkObservation'" now.abi # or it would compare names alone
# Of its status, bit 2 says only that something has changed.
abidiff --no-architecture --no-added-syms --leaf-changes-only "$here/b254901.abi" now.abi >report ||
    [ $? -eq 4 ] || { cat report && exit 1; }
awk -f "$here/breaks.awk" report

echo "It would find one"
sed "s/\(class-decl name='StkFrame' size-in-bits='\)/\11/" now.abi >grown.abi
abidiff --leaf-changes-only now.abi grown.abi >report || true
if awk -f "$here/breaks.awk" report >/dev/null; then exit 1; fi
