<testsuites><testsuite><testcase name="a"><failure><b>x</b></failure></testcase><testcase/></testsuite></testsuites>
