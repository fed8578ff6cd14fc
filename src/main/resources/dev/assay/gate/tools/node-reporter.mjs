// A reporter for `node --test`. Node's own JUnit reporter does not say which file a test is in.
import { appendFileSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";

export default async function* report(events) {
  const file = join(process.env.ASSAY_OUT, `results-${process.pid}.jsonl`);
  const write = (line) => appendFileSync(file, `${JSON.stringify(line)}\n`);
  const names = [];
  const errorOutput = new Map();
  for await (const { type, data } of events) {
    if (type === "test:start") {
      names[data.nesting] = data.name;
    } else if (type === "test:stdout" || type === "test:stderr") {
      if (type === "test:stderr") {
        const key = shorten(data.file);
        errorOutput.set(key, ((errorOutput.get(key) ?? "") + data.message).slice(-4000));
      }
      yield data.message;
    } else if ((type === "test:pass" || type === "test:fail") && isResult(type, data)) {
      const where = shorten(data.file);
      const isFile = data.nesting === 0 && shorten(data.name) === where;
      const id = isFile ? where : [where, ...names.slice(0, data.nesting), data.name].join(" > ");
      const skipped = data.skip !== undefined || data.todo !== undefined;
      const outcome = skipped ? "skipped" : type === "test:pass" ? "passed" : "failed";
      const message = outcome !== "failed" ? "" : (isFile && errorOutput.get(where)) || describe(data.details.error);
      write({ id, outcome, message });
      yield `${outcome} ${id}\n${message && `${message}\n`}`;
    }
  }
  write({ end: true });
}

// A suite is no test, unless it failed by itself, in a hook or while it was declared.
function isResult(type, { details }) {
  return details?.type !== "suite" || (type === "test:fail" && details.error?.failureType !== "subtestsFailed");
}

function shorten(path = "") {
  return isAbsolute(path) ? relative(process.cwd(), path) : path;
}

function describe(error) {
  const cause = error?.cause ?? error;
  return String(cause?.stack ?? cause).replace(/^\s+at .*\(?node:.*$\n?/gm, "").trim();
}
