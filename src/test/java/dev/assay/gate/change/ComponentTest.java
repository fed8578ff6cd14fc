package dev.assay.gate.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComponentTest {
  private static final Roles ROLES = new Roles(List.of());

  @ParameterizedTest
  @CsvSource({
    "AGENTS.md, SYSTEM_PROMPT",
    "src/system-prompt.ts, SYSTEM_PROMPT",
    "src/tool/bash.txt, TOOL_DESCRIPTION",
    "src/tool/bash.ts, TOOL_IMPLEMENTATION",
    "agent/middleware/retry.py, MIDDLEWARE",
    "skills/pdf/SKILL.md, SKILL",
    ".claude/agents/reviewer.md, SUBAGENT",
    "agent/memory/store.py, MEMORY",
    "adapters/harbor.py, ADAPTER",
    "tests/tools/test_bash.py, TEST",
    "tools/package.json, DEPENDENCY",
    "docs/memory.md, DOCUMENTATION",
    "tools/README.md, DOCUMENTATION",
    ".github/workflows/ci.yml, CONFIGURATION",
    "Makefile, CONFIGURATION",
    "src/main/java/Toolbar.java, PRODUCT_SOURCE",
    "logo.png, OTHER"
  })
  void aPathTellsItsComponent(String path, Component component) {
    assertThat(Component.of(path, ROLES)).isEqualTo(component);
  }
}
