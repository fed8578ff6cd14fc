// Loaded into every Node process of a gate. It gives a test runner Assay's reporter, however a
// script came to start that runner, and measures the lines that Assay asked about.
const { cpSync, existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join, relative, resolve } = require("node:path");
const { isMainThread, threadId } = require("node:worker_threads");

const out = join(__dirname, "..");
const asked = join(out, "lines.json");
const files = existsSync(asked) ? Object.keys(JSON.parse(readFileSync(asked, "utf8"))) : [];
const script = isMainThread && existsSync(process.argv[1] ?? "") ? realpathSync(process.argv[1]) : "";
const started = /\/(?:(jest)(?:-cli)?\/bin\/jest\.js|(vitest)\/vitest\.mjs|(mocha)\/(?:bin\/_?mocha|lib\/cli\/cli)(?:\.c?js)?)$/
  .exec(script)?.slice(1).find(Boolean);
const isLauncher = /\/(npm|npx|yarn|pnpm)[^/]*$|\/node_modules\/(npm-run-all2?|concurrently|cross-env)\//.test(script);
const isLinter = /\/node_modules\/(eslint|xo|(semi|ts-)?standard|prettier|@biomejs\/biome|oxlint|oxfmt|dprint|jshint|tslint)\//.test(script);
const isNarrowed = existsSync(join(out, "only.json"));
const tool = (name) => join(__dirname, name);
const istanbul = join(out, `istanbul-${process.pid}`);
const start = started && process.cwd();
const ownFiles = (started ? files : [])
  .map((file) => relative(start, resolve(process.env.ASSAY_GATE_FOLDER ?? start, file)))
  .filter((file) => !file.startsWith("../"));

const unlessGiven = (wanted, flag) => (wanted && !process.argv.includes(flag) ? [flag] : []);

const runners = {
  jest: () => [
    // Otherwise it would write any snapshot that is missing, and pass.
    ...unlessGiven(true, "--ci"),
    "--reporters=default",
    `--reporters=${tool("jest-reporter.cjs")}`,
    ...unlessGiven(isNarrowed, "--passWithNoTests"),
    ...(ownFiles.length ? ["--coverageReporters=lcovonly", `--coverageDirectory=${istanbul}`] : []),
    ...(ownFiles.length && !process.argv.includes("--coverage")
      ? ["--coverage", ...ownFiles.map((file) => `--collectCoverageFrom=${file}`)]
      : []),
  ],
  vitest: () => [
    "--reporter=default",
    `--reporter=${asDependency("vitest-reporter.mjs")}`,
    ...unlessGiven(isNarrowed, "--passWithNoTests"),
    ...(ownFiles.length && isInstalled("@vitest/coverage-v8") && !process.argv.some((word) => word.startsWith("--coverage"))
      ? ["--coverage.enabled", "--coverage.reporter=lcovonly", `--coverage.reportsDirectory=${istanbul}`]
          .concat(ownFiles.map((file) => `--coverage.include=${file}`))
      : []),
  ],
  mocha: () => ["--reporter", tool("mocha-reporter.cjs")],
};

// A script that lints first would stop at a planted fault before any test saw it.
if (isLinter && process.env.ASSAY_TESTS_ONLY) {
  process.exit(0);
} else if (!isLauncher) {
  // A linter that a test starts is part of that test.
  delete process.env.ASSAY_TESTS_ONLY;
}

// A runner that a test starts is not the one to report.
if (started && !process.env.ASSAY_RUNNER && !process.env.NODE_TEST_CONTEXT) {
  process.env.ASSAY_RUNNER = started;
  process.argv.push(...runners[started]());
  process.on("exit", keepIstanbul);
}

// Jest and Vitest run compiled text. A linter may load source as its settings, which tests nothing.
if (files.length && (script || !isMainThread) && !isLauncher && !isLinter && !/jest|vitest/.test(process.env.ASSAY_RUNNER)) {
  const theirs = process.env.NODE_V8_COVERAGE;
  if (!theirs) {
    measure();
  } else if (isMainThread) {
    shareMeasurement(resolve(theirs));
  }
}

// Some versions of Vite load nothing from outside the project, but leave dependencies to Node.
function asDependency(name) {
  cpSync(__dirname, join(out, "node_modules"), { recursive: true });
  return join(out, "node_modules", name);
}

function isInstalled(name) {
  return createRequire(script).resolve.paths(name).some((folder) => existsSync(join(folder, name)));
}

// Its report names files from where the runner started. With none, what other runners measured of
// those files is only a part, so the report is left open, which reads "not measured".
function keepIstanbul() {
  const report = join(istanbul, "lcov.info");
  const open = started === "mocha" ? "" : ownFiles.map((file) => `SF:${file}\n`).join("");
  const text = existsSync(report) ? readFileSync(report, "utf8") : open;
  if (text && existsSync(out)) {
    writeFileSync(join(out, `${process.pid}.lcov`), text.replace(/(?<=^SF:).*/gm, (file) => resolve(start, file)));
  }
}

function measure() {
  const session = new (require("node:inspector").Session)();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  process.on("exit", () => session.post("Profiler.takePreciseCoverage", (_, coverage) => keep(coverage?.result ?? [])));
}

// Under c8, a second measurement would reset its counts. It adds up all that a process writes.
function shareMeasurement(folder) {
  const written = () =>
    existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith(`coverage-${process.pid}-`)) : [];
  const stale = written();
  process.on("exit", () => {
    require("node:v8").takeCoverage();
    const fresh = written().filter((name) => !stale.includes(name));
    keep(fresh.flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).result));
  });
}

function keep(scripts) {
  const endings = files.map((file) => encodeURI(resolve("/", file)));
  const result = scripts.filter(({ url }) => endings.some((ending) => url.endsWith(ending)));
  if (result.length && existsSync(out)) {
    writeFileSync(join(out, `v8-${process.pid}-${threadId}.json`), JSON.stringify({ result }));
  }
}
