package rules_test

import "testing"

func TestInteractiveComponent(t *testing.T) {
	check(t, "interactive-component",
		fires("a dialog", `tJava_1 -ok-> tMsgBox_1`, `job/tMsgBox_1 @ componentName="tMsgBox"`),
		fires("on an error path", `tJava_1 -error-> tMsgBox_1`, "job/tMsgBox_1"),
		fires("in a joblet of two jobs", "jl_1\njob other\njl_1\njoblet jl\ntMsgBox_1", "jl/tMsgBox_1"),
		quiet("deactivated", `tJava_1 -ok-> tMsgBox_1 off`),
		quiet("switched off by a RunIf", `tJava_1 -if(false)-> tMsgBox_1`),
		quiet("behind a context switch", `tJava_1 -if(context.interactive)-> tJava_2 -ok-> tMsgBox_1`),
		fires("behind a test of the data", `tJava_1 -if(´globalMap.get("n") == null´)-> tMsgBox_1`, "job/tMsgBox_1"),
	)
}

func TestInteractiveJava(t *testing.T) {
	const ask = `JOptionPane.showInputDialog("Which day?");`
	check(t, "interactive-component",
		fires("a message", `tJava_1 CODE=´javax.swing.JOptionPane.showMessageDialog(null, "done");´`,
			`job/tJava_1 @ name="CODE" ~ Take showMessageDialog out`),
		fires("a question", `tJava_1 CODE=´context.day = `+ask+`´`, "job/tJava_1"),
		fires("a file chooser", `tJavaFlex_1 CODE_START=´JFileChooser files = new JFileChooser();´ CODE_END=´files.showOpenDialog(null);´`,
			"job/tJavaFlex_1 @ CODE_END"),
		fires("a window", `tJava_1 CODE=´new javax.swing.JFrame("Progress").setVisible(true);´`, "job/tJava_1 ~ JFrame"),
		fires("AWT", `tJava_1 CODE=´Object owner = new java.awt.Frame();´`, "job/tJava_1"),
		fires("in a catch", `tJava_1 CODE=´try { Loader.run(); } catch (Exception e) { `+ask+` }´`, "job/tJava_1"),
		fires("a sure one after an optional one", `tJava_1 CODE=´if (context.attended) { `+ask+` } `+ask+`´`, "job/tJava_1"),
		quiet("a comment and a string", `tJava_1 CODE=´/* `+ask+` */ String s = "new JFrame()";´`),
		quiet("another library's Frame", `tJava_1 CODE=´Object video = new Frame();´`),
		quiet("a routine of the same name", `tJava_1 CODE=´Console.showMessageDialog("done");´`),
		quiet("drawing needs no display", `tJava_1 CODE=´Object red = new java.awt.Color(255, 0, 0);´`),
		quiet("behind a RunIf on the context", `tJava_1 -if(context.attended)-> tJava_2 CODE=´`+ask+`´`),
		quiet("behind an if on the context", `tJava_1 CODE=´if (context.attended) { `+ask+` }´`),
		quiet("behind a test for a display", `tJava_1 CODE=´if (!java.awt.GraphicsEnvironment.isHeadless()) { `+ask+` }´`),
	)
}

func TestInteractiveAnswers(t *testing.T) {
	const (
		ifYes    = ` -if(´"0".equals(globalMap.get("tMsgBox_1_RESULT"))´)-> `
		asks     = "job/tMsgBox_1 ~ Take the answer from a context variable"
		frame    = `JFrame owner = new JFrame(); `
		question = `JOptionPane.showInputDialog(owner, "Which day?");`
	)
	check(t, "interactive-component",
		fires("the answer is read", `tMsgBox_1`+ifYes+`tJava_1`, asks),
		fires("a question", `tMsgBox_1 BUTTONS=6`, asks),
		fires("a notice", `tMsgBox_1 BUTTONS=-1`, "job/tMsgBox_1 ~ a tWarn or a tDie"),
		fires("a dialog behind an answer", `tMsgBox_1`+ifYes+`tJava_1 -ok-> tMsgBox_2`, asks),
		fires("the answer is tested later", `tMsgBox_1 -ok-> tJava_1`+ifYes+`tJava_2 CODE=´`+question+`´`, asks),
		fires("a dialog that merely follows", `tMsgBox_1 -ok-> tMsgBox_2`, "job/tMsgBox_1", "job/tMsgBox_2"),
		fires("another way leads to it", `tJava_1 -if(Checks.failed)-> tMsgBox_1`+ifYes+"tMsgBox_2\ntJava_1 -if(!Checks.failed)-> tMsgBox_2",
			asks, "job/tMsgBox_2"),
		fires("the first dialog may be switched off", "tJava_1 -if(context.attended)-> tMsgBox_1\ntJava_1 -ok-> tJava_2"+ifYes+"tMsgBox_2",
			"job/tMsgBox_2"),
		fires("the call is named, not its owner", `tJava_1 CODE=´`+frame+question+`´`, "job/tJava_1 ~ Take showInputDialog out"),
		fires("the owner is sure to open", `tJava_1 CODE=´`+frame+`if (context.attended) { `+question+` }´`, "job/tJava_1"),
	)
}
