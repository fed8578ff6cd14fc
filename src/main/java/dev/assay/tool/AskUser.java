package dev.assay.tool;

import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.model.ToolSpec;

/** Puts a question to the person. */
public final class AskUser implements Tool {
  private final Person person;

  public AskUser(Person person) {
    this.person = person;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("question", Schema.text())
        .of("ask_user", "Ask the person what only they can decide.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String question = arguments.text("question");
    return new Prepared(() ->
        person
            .ask(new PersonAsked(false, question, ""))
            .filter(PersonAnswered::agreed)
            .map(answer -> Result.of(answer.text()))
            .orElseGet(() ->
                Result.failure(
                    "There was no answer. Decide for yourself if that is safe; if not, end"
                        + " with \"Blocked:\" and the question.")));
  }
}
