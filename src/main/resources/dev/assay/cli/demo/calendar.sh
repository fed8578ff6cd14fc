# shellcheck shell=sh

days_in_february() {
  if [ $(($1 % 4)) -eq 0 ] && [ $(($1 % 100)) -ne 0 ]; then
    echo 29
  else
    echo 28
  fi
}
