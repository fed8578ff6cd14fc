# shellcheck shell=bash
# Starts commands for Assay from inside the sandbox, so that no command pays for setting one up.
# Requests come on standard input, each ended by a NUL. Answers go to standard output.
# It keeps no variables, since one of them could shadow a variable that the commands inherit.
set -m

# run NUMBER PIPE NAME=VALUE
# Starts a shell that waits to be told its command through the pipe.
run() {
  (
    set -m
    (
      export "${3?}"
      # Without pipefail, failing tests piped into tail would be recorded as a success.
      exec "$BASH" -o pipefail -c 'eval "$(<"$1")"' "$BASH" "$2" </dev/null >/dev/null
    ) &
    echo "$1 started $!"
    wait $!
    echo "$1 exited $?"
  ) &
}

echo "0 started $$"
while LC_ALL=C IFS= read -r -d '' ASSAY_REQUEST; do
  eval "$ASSAY_REQUEST"
done

# Assay has ended or was killed. Each job is a waiting shell, whose child leads the command's group.
for ASSAY_REQUEST in $(jobs -p); do
  for ASSAY_REQUEST in $(pgrep -P "$ASSAY_REQUEST"); do
    kill -KILL -- "-$ASSAY_REQUEST"
  done
done
