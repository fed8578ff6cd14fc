// Writes results as Assay reads them: one a line, and a closing line that shows the run got there.
const { appendFileSync } = require("node:fs");
const { join, relative, resolve } = require("node:path");

// Each package of a workspace has its own runner, and all name their files from the top.
const folder = process.env.ASSAY_GATE_FOLDER ?? process.cwd();
const start = process.cwd();
const write = (line) => appendFileSync(join(__dirname, `../results-${process.pid}.jsonl`), `${JSON.stringify(line)}\n`);

exports.shorten = (path = "") => path && relative(folder, resolve(start, path));

exports.add = (file, titles, outcome, error = "") => {
  const id = [exports.shorten(file), ...titles].join(" > ");
  const text = outcome === "failed" ? String(error?.stack ?? error) : "";
  const message = text.replace(/^\s+at .*(node:|node_modules).*$\n?/gm, "").replace(/\x1b\[[0-9;]*m/g, "").trim();
  write({ id, outcome, message });
  return `${outcome} ${id}\n${message && `${message}\n`}`;
};

exports.close = () => write({ end: true });
