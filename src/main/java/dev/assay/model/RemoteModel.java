package dev.assay.model;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ReplyLost;
import dev.assay.ledger.Origin;
import dev.assay.ledger.Usage;
import dev.assay.projection.Conversation;
import dev.assay.projection.Message;
import dev.assay.verify.Sha256;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** A model behind an endpoint, in any protocol. */
final class RemoteModel implements Model {
  private final Endpoint endpoint;
  private final Protocol protocol;
  private final String id;
  private final Sampling wanted;
  private final EventStream events;
  private final Knowledge knowledge;
  private final UsageLog log;
  private final RequestBodies bodies;
  private Facts facts;
  private String instructions = "";
  private String cacheKey = "";

  RemoteModel(
      Endpoint endpoint,
      String id,
      Sampling wanted,
      EventStream events,
      Knowledge knowledge,
      UsageLog log) {
    this.endpoint = endpoint;
    this.protocol = endpoint.vendor().protocol();
    this.id = id;
    this.wanted = wanted;
    this.events = events;
    this.knowledge = knowledge;
    this.log = log;
    this.bodies = new RequestBodies(protocol, endpoint.vendor().name() + ":" + id);
    this.facts = knowledge.of(endpoint.vendor(), id);
  }

  @Override
  public String name() {
    return endpoint.vendor().name() + ":" + id;
  }

  @Override
  public Facts facts() {
    return facts;
  }

  @Override
  public void lookUp() {
    facts = knowledge.lookUp(endpoint.vendor(), id);
  }

  @Override
  public String windowAdvice() {
    return endpoint
        .vendor()
        .traits()
        .optionalText("raise_window")
        .orElse("raise the server's context length, as OLLAMA_CONTEXT_LENGTH does for Ollama");
  }

  @Override
  public String sampling() {
    return protocol.accepted(wanted, facts).describe();
  }

  @Override
  public ModelReplied reply(
      List<Message> messages,
      List<ToolSpec> tools,
      Consumer<String> watcher,
      Cancellation cancellation)
      throws ModelException {
    if (messages.getFirst() instanceof Message.Instructions(String text)
        && !text.equals(instructions)) {
      instructions = text;
      cacheKey = Sha256.of(text).substring(0, 32);
    }
    ByteString body =
        bodies.body(
            new Protocol.Opening(
                endpoint.vendor(),
                id,
                facts,
                protocol.accepted(wanted, facts),
                instructions,
                tools,
                cacheKey),
            messages);
    Arriving arriving = new Arriving(watcher);
    long sent = System.nanoTime();
    AtomicLong begun = new AtomicLong();
    try {
      ModelReplied reply =
          endpoint.exchange(
              protocol.path(id),
              body,
              cancellation,
              () -> events.stalled(arriving),
              (response, patience) -> {
                events.read(
                    response.source(),
                    protocol.assembly(arriving),
                    arriving,
                    silence -> {
                      patience.renew(silence);
                      begun.compareAndSet(0, arriving.hasBegun() ? System.nanoTime() - sent : 0);
                    });
                return arriving.reply();
              });
      long took = System.nanoTime() - sent;
      Usage usage = priced(reply.usage());
      return new ModelReplied(
          reply.text(),
          reply.reasoning(),
          reply.calls(),
          usage,
          reply.cut(),
          reply.signed(),
          new Origin(
              name(), (begun.get() == 0 ? took : begun.get()) / 1_000_000, took / 1_000_000));
    } catch (ModelException e) {
      if (arriving.hasBegun() || arriving.usage() != null) {
        e.noteLoss(new ReplyLost(priced(arriving.usage())));
      }
      throw e;
    } finally {
      if (arriving.hasBegun() || arriving.usage() != null) {
        log.add(
            name(),
            priced(arriving.usage()),
            arriving.usage() != null
                ? null
                : priced(new Usage(Conversation.tokensOf(messages), 0, null, null, null)));
      }
    }
  }

  private @Nullable Usage priced(@Nullable Usage usage) {
    Price price = facts.price();
    return usage == null || usage.nanodollars() != null || price == null
        ? usage
        : new Usage(
            usage.input(),
            usage.output(),
            usage.cached(),
            usage.cacheWritten(),
            price.of(usage).orElse(null));
  }
}
