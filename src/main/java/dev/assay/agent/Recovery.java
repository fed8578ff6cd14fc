package dev.assay.agent;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.projection.Conversation;
import dev.assay.workspace.Drafts;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Closes what a killed run left open. Nothing is run again. */
public final class Recovery {
  private Recovery() {}

  public static void mend(Ledger ledger, PathPolicy policy) throws IOException {
    Conversation conversation = new Conversation();
    Map<String, ToolCalled> begun = new LinkedHashMap<>();
    int asked = 0;
    for (Entry entry : (Iterable<Entry>) ledger.records().all()::iterator) {
      conversation.accept(entry);
      switch (entry.event()) {
        case ToolCalled call -> begun.put(call.call(), call);
        case ToolFinished done -> begun.remove(done.call());
        case ToolDenied denied -> begun.remove(denied.call());
        case PersonAsked _ -> asked = entry.seq();
        case PersonAnswered _ -> asked = 0;
        default -> {}
      }
    }
    if (asked > 0) {
      ledger.append(Provenance.HARNESS, new PersonAnswered(asked, false, "nobody answered"));
    }
    for (ToolCalled call : begun.values()) {
      sweep(call, policy);
      close(ledger, call, "It may have had some or all of its effect; look before you repeat it.");
    }
    for (Call call : conversation.unanswered()) {
      if (!begun.containsKey(call.id())) {
        ToolCalled never = new ToolCalled(call.id(), call.tool(), "", call.arguments());
        ledger.append(Provenance.MODEL, never);
        close(ledger, never, "It never began.");
      }
    }
  }

  private static void sweep(ToolCalled call, PathPolicy policy) throws IOException {
    if (call.tool().matches("write_file|edit_file|apply_patch")) {
      for (String path :
          Stream.concat(Stream.of(call.subject()), Arrays.stream(call.subject().split(", ", -1)))
              .toList()) {
        if (!path.isEmpty() && path.indexOf(0) < 0 && policy.writeDenial(path).isEmpty()) {
          Drafts.sweep(policy.resolve(path));
        }
      }
    }
  }

  private static void close(Ledger ledger, ToolCalled call, String advice) {
    ledger.append(
        Provenance.HARNESS,
        new ToolFinished(
            call.call(),
            call.tool(),
            call.subject(),
            false,
            null,
            "Interrupted: the run was cut off. " + advice,
            List.of(),
            null,
            0));
  }
}
