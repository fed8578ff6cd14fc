# shellcheck shell=sh source=/dev/null
. ./calendar.sh

count=0
failed=0

check() {
  count=$((count + 1))
  days=$(days_in_february "$1")
  if [ "$days" = "$2" ]; then
    echo "ok $count - February $1"
  else
    echo "not ok $count - February $1"
    echo "# expected $2 days, got $days"
    failed=1
  fi
}

check 2023 28
check 2024 29
check 1900 28
check 2000 29

echo "1..$count"
exit $failed
