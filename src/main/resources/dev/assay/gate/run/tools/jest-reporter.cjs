const results = require("./results.cjs");

module.exports = class {
  onRunComplete(_, { testResults }) {
    for (const file of testResults) {
      if (file.testExecError) {
        results.add(file.testFilePath, [], "failed", file.failureMessage);
      }
      for (const test of file.testResults) {
        const titles = [...test.ancestorTitles, test.title];
        const outcome = ["passed", "failed"].includes(test.status) ? test.status : "skipped";
        if (test.invocations > 1 && outcome === "passed") {
          results.add(file.testFilePath, titles, "failed", "It passed only on a retry.");
        }
        results.add(file.testFilePath, titles, outcome, test.failureMessages.join("\n"));
      }
    }
    results.close();
  }
};
