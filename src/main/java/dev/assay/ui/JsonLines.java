package dev.assay.ui;

import dev.assay.ledger.Codec;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Answers;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.session.Update;
import dev.assay.verify.Words;
import java.io.PrintStream;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.node.ObjectNode;

/** One record a line as JSON, and a last line with the result. */
public final class JsonLines implements FrontEnd {
  // ASCII alone, so that no control character reaches a terminal that this is printed on.
  private final ObjectWriter writer = Jsons.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
  private final PrintStream out;

  public JsonLines(PrintStream out) {
    this.out = out;
  }

  @Override
  public void show(Feed feed) throws InterruptedException {
    RunView view = new RunView();
    while (true) {
      switch (feed.take()) {
        case Update.Began _ -> view = new RunView();
        case Update.Recalled recalled -> {
          // A resumed run is printed whole. The runs before it were, when they ran.
          view = new RunView();
          recalled
              .records()
              .all()
              .limit(recalled.ended().isEmpty() ? recalled.size() : 0)
              .forEach(entry -> print(Codec.outward(entry)));
        }
        case Update.Recorded(Entry entry) -> {
          view.accept(entry);
          print(Codec.outward(entry));
        }
        case Update.Finished(Conclusion conclusion) -> {
          ObjectNode result = result(conclusion);
          view.answers()
              .ifPresent(answers ->
                  result
                      .put("nothing_broke", Answers.word(answers.nothingBroke()))
                      .put("task_done", Answers.word(answers.taskDone())));
          print(result);
        }
        case Update.Told(Page page) ->
            page.data()
                .ifPresentOrElse(
                    data ->
                        print(
                            Jsons.object()
                                .put("type", "data")
                                .put("label", page.title())
                                .set("data", data)),
                    () -> page.rows().forEach(row -> print(note(row))));
        case Update.Progressed _,
            Update.Wanted _,
            Update.Prompted _,
            Update.Returned _,
            Update.Idle _,
            Update.Reconfigured _ -> {}
        case Update.Closed _ -> {
          return;
        }
      }
    }
  }

  public static ObjectNode note(Row row) {
    return Jsons.object().put("type", "note").put("label", row.label()).put("text", row.text());
  }

  private static ObjectNode result(Conclusion conclusion) {
    return Jsons.object()
        .put("type", "result")
        .put("run", conclusion.run())
        .put("stop", Words.of(conclusion.end().stop()))
        .put("message", conclusion.end().message())
        .put("verdict", Words.of(conclusion.verdict().verdict()))
        .putPOJO("reasons", conclusion.verdict().reasons())
        .put("bundle", conclusion.bundle().map(bundle -> bundle.folder().toString()).orElse(null));
  }

  public void print(JsonNode line) {
    out.println(writer.writeValueAsString(line));
    out.flush();
  }
}
