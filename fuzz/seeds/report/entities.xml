<?xml version="1.0"?>
<!DOCTYPE testsuite [<!ENTITY a "aaaaaaaaaa"><!ENTITY b "&a;&a;&a;&a;&a;&a;&a;&a;"><!ENTITY file SYSTEM "entities.xml">]>
<testsuite><testcase name="&b;"><failure>&file;</failure></testcase></testsuite>
