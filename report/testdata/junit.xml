<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="tlint" tests="4" failures="3">
    <testcase classname=".tlint.toml" name=".tlint.toml: stale-waiver" file=".tlint.toml" time="0">
      <failure type="note" message="This waiver hides nothing.">.tlint.toml:1:1: .tlint.toml: This waiver hides nothing. Fix: Remove it.</failure>
    </testcase>
    <testcase classname="SHOP / jl_Audit (joblet)" name="jl_Audit / tMysqlOutput_1: plain-secret" file="SHOP/joblets/jl_Audit_0.1.item" time="0">
      <failure type="warning" message="Anyone with the repository can read the password.">SHOP/joblets/jl_Audit_0.1.item:9:3: jl_Audit / tMysqlOutput_1: Anyone with the repository can read the password. It is in a joblet that 2 jobs use. Fix: Use a context variable.</failure>
    </testcase>
    <testcase classname="SHOP / sales / load" name="load / tMysqlOutput_1: loses-rows" file="SHOP/process/sales/load_0.2.item" time="0">
      <failure type="error" message="tMysqlOutput_1 (orders): &#34;tMysqlOutput_1&#34; drops the rows that it rejects.">SHOP/process/sales/load_0.2.item:12:3: load / tMysqlOutput_1 (orders): &#34;tMysqlOutput_1&#34; drops the rows that it rejects. Fix: Tick &#34;Die on error&#34;.</failure>
    </testcase>
    <testcase classname="SHOP / sound" name="sound" file="SHOP/process/sound_0.1.item" time="0"></testcase>
  </testsuite>
</testsuites>
