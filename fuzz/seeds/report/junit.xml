<testsuite>
<testcase classname="A" name="b"><failure message="m">at
x</failure></testcase><testcase name="c"><skipped/></testcase><testcase name="d"><flakyFailure/></testcase></testsuite>
