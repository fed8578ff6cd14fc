// A reporter for `node --test`. Node's own JUnit reporter does not say which file a test is in.
import results from "./results.cjs";

export default async function* report(events) {
  const names = [];
  const errorOutput = new Map();
  for await (const { type, data } of events) {
    const file = results.shorten(data?.file);
    if (type === "test:start") {
      names[data.nesting] = data.name;
    } else if (type === "test:stdout" || type === "test:stderr") {
      if (type === "test:stderr") {
        errorOutput.set(file, ((errorOutput.get(file) ?? "") + data.message).slice(-4000));
      }
      yield data.message;
    } else if ((type === "test:pass" || type === "test:fail") && isResult(type, data)) {
      const isFile = data.nesting === 0 && results.shorten(data.name) === file;
      const skipped = data.skip !== undefined || data.todo !== undefined;
      const outcome = skipped ? "skipped" : type === "test:pass" ? "passed" : "failed";
      const error = (isFile && errorOutput.get(file)) || data.details.error?.cause || data.details.error;
      yield results.add(data.file, isFile ? [] : [...names.slice(0, data.nesting), data.name], outcome, error);
    }
  }
  results.close();
}

// A suite is no test, unless it failed by itself, in a hook or while it was declared.
function isResult(type, { details }) {
  return details?.type !== "suite" || (type === "test:fail" && details.error?.failureType !== "subtestsFailed");
}
