package dev.assay.ui;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LayoutTest {
  @Test
  void aStreamingReplyIsCutAtAParagraphAndStillFillsThePane() {
    String reply = "one\n\ntwo\n\nthree\n\nfour";
    assertThat(Layout.lastParagraphs(reply, 8).strip()).isEqualTo("three\n\nfour");
    assertThat(Layout.lastParagraphs(reply, 100)).isEqualTo(reply);
  }

  @Test
  void aStreamingReplyIsNeverCutWithinCode() {
    String code = "```\n# one\n\n# two\n```";
    assertThat(Layout.lastParagraphs(code, 3)).isEqualTo(code);
    assertThat(Layout.lastParagraphs(code + "\n\nafter", 3).strip()).isEqualTo("after");
  }
}
