import results from "./results.cjs";

export default class {
  onInit(vitest) {
    this.vitest = vitest;
  }

  // Vitest 4 calls only this, Vitest 2 only the next, and Vitest 3 both.
  onTestRunEnd() {
    this.onFinished();
  }

  onFinished() {
    if (!this.written) {
      this.written = true;
      this.vitest.state.getFiles().forEach((file) => add(file.filepath, [], file));
      results.close();
    }
  }
}

function add(file, titles, { tasks, result }) {
  const errors = (result?.errors ?? []).map((error) => error.stack ?? error.message).join("\n");
  if (!tasks) {
    const outcome = { pass: "passed", fail: "failed" }[result?.state] ?? "skipped";
    if (outcome === "passed" && result.retryCount > 0) {
      results.add(file, titles, "failed", "It passed only on a retry.");
    }
    results.add(file, titles, outcome, errors);
  } else if (errors) {
    results.add(file, titles, "failed", errors);
  }
  tasks?.forEach((task) => add(file, [...titles, task.name], task));
}
