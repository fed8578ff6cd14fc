. ./lib.sh
[ "$(double 3)" = 6 ] && echo "ok 1 - double" || { echo "not ok 1 - double"; bad=1; }
echo 1..1
exit ${bad-0}
