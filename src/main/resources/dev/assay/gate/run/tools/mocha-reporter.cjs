// Mocha takes one reporter, so this one also prints.
const results = require("./results.cjs");

module.exports = function Reporter(runner) {
  const add = (outcome) => (test, error) =>
    process.stdout.write(results.add(test.file ?? test.parent?.file, test.titlePath(), outcome, error));
  runner.on("pass", add("passed")).on("fail", add("failed")).on("pending", add("skipped"));
  runner.on("end", results.close);
};
