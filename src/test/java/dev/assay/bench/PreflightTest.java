package dev.assay.bench;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PreflightTest extends DeskTest {
  private Ran look(String task) throws IOException {
    return desk.with(
        "--min-tool-calls 0 --no-reminder",
        List.of("/benchmark " + task),
        call("benchmark_context", Map.of("section", "toolchain")),
        say("Seen."));
  }

  @Test
  void itReadsTheStepsOfEachCiServiceAndNamesVariablesWithoutTheirValues() throws IOException {
    desk.put(
        ".github/workflows/ci.yml",
        """
        \uFEFFenv: {MODE: plain-value}\r
        jobs:\r
          test:\r
            services: {db: {image: "postgres:16"}}\r
            steps:\r
              - run: |\r
                  npm ci\r
                  npm run lint \\\r
                    --silent\r
                env: {TOKEN: "${{ secrets.DEPLOY_PASS }}"}\r
        """);
    desk.put(".gitlab-ci.yml", "test:\n  services: [redis]\n  script:\n    - go vet ./...\n");
    desk.put(
        ".circleci/config.yml",
        "jobs:\n  t:\n    steps:\n      - run: {name: Test, command: cargo test}\n");
    desk.put(
        "azure-pipelines.yml",
        "variables:\n- {name: REGION, value: plain-value}\nsteps:\n- script: dotnet test\n");
    desk.put(
        "Jenkinsfile", "environment {\n  STAGE = 'plain-value'\n}\nsteps { sh './mvnw verify' }");
    desk.put(".github/workflows/broken.yml", "a: [");
    desk.put(".env.example", "DATABASE_URL=plain-value\n");
    desk.environment().put("MODE", "plain-value");
    Ran ran = look("Mend it");
    assertThat(ran.events(PreflightTaken.class).getFirst().ciChecks())
        .containsExactlyInAnyOrder(
            "npm run lint --silent", "go vet ./...", "cargo test", "dotnet test", "./mvnw verify");
    assertThat(ran.sent(0))
        .contains(
            "ci.yml: npm ci",
            "postgres:16",
            "redis",
            "MODE (set)",
            "DEPLOY_PASS (not set)",
            "REGION",
            "STAGE",
            "DATABASE_URL",
            "Could not be read:\n- .github/workflows/broken.yml")
        .doesNotContain("plain-value");
  }

  @Test
  void itGivesRequirementsByLineAndNamesAnswersWithoutOpeningThem() throws IOException {
    desk.put(
        "instruction.md",
"""
# Task

1. Write out.txt
```
- code must not count
```
It is short. It must end in a line feed.
""");
    desk.put("solve.sh", "the answer itself");
    desk.put("data/answers.json", "the answer itself");
    assertThat(
            look("Follow instruction.md, and fill in answers.json.\nNever use the network.")
                .sent(0))
        .contains(
            "task:2 Never use the network.",
            "instruction.md:3 Write out.txt",
            "instruction.md:7 It must end in a line feed.",
            "may hold the answer:\n- solve.sh")
        .doesNotContain("the answer itself", "code must not count", "data/answers.json");
  }

  @Test
  void itHoldsTheToolchainAgainstWhatTheProjectAsksFor() throws IOException {
    Toolchain.require("node");
    desk.put("package.json", "{\"engines\": {\"node\": \">=4\"}}");
    desk.put("package-lock.json", "{}");
    desk.put(".nvmrc", "v3\n");
    Ran ran = look("Mend it");
    assertThat(ran.sent(0)).contains("npm ci");
    assertThat(ran.outputs().getFirst())
        .matches("Toolchain mismatches:\n- \\.nvmrc asks for 3, and `node --version` says [\\d.]+");
  }

  @Test
  void aTaskFileThatIsALinkToElsewhereIsNotRead() throws IOException {
    Files.writeString(desk.home().resolveSibling("elsewhere.md"), "- a private line");
    Files.createSymbolicLink(
        desk.workspace().resolve("instruction.md"), desk.home().resolveSibling("elsewhere.md"));
    assertThat(look("Mend it").sent(0)).doesNotContain("a private line");
  }
}
