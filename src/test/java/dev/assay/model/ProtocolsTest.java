package dev.assay.model;

import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ReasoningDropped;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Usage;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What holds in every protocol. */
class ProtocolsTest extends DeskTest {
  private static final Table STREAMS = Resources.toml(ProtocolsTest.class, "streams.toml");
  private static final EventStream EVENTS =
      new EventStream(Duration.ofMinutes(1), Duration.ofMinutes(1));

  @Provide
  Arbitrary<String> protocols() {
    return Arbitraries.of(STREAMS.keys());
  }

  static List<String> names() {
    return STREAMS.keys();
  }

  private static String framed(String events) {
    return events.lines().map(event -> "data: " + event + "\n\n").collect(joining());
  }

  private static Turn turn(String protocol, String which) {
    return stream(framed(STREAMS.table(protocol).text(which)));
  }

  private Ran run(ModelServer server, String protocol, String flags, String task) {
    desk.environment().put("MINE", "made-up-key");
    return desk.with(
        server,
        "--model "
            + STREAMS.table(protocol).text("provider")
            + ":m --api-key-env MINE --base-url "
            + server.url()
            + " "
            + flags,
        List.of(task));
  }

  /** Reads a stream that arrives in pieces of random sizes. */
  private static ModelReplied read(String protocol, byte[] bytes, Random sizes)
      throws IOException, ModelException {
    Arriving reply = new Arriving(_ -> {});
    ForwardingSource pieces =
        new ForwardingSource(new Buffer().write(bytes)) {
          @Override
          public long read(Buffer sink, long most) throws IOException {
            return super.read(sink, 1 + sizes.nextInt(40));
          }
        };
    EVENTS.read(
        Okio.buffer(pieces),
        Protocol.named(protocol).orElseThrow().assembly(reply),
        reply,
        _ -> {});
    return reply.reply();
  }

  @ParameterizedTest
  @MethodSource("names")
  void callsImagesUsageAndSignedReasoningTravelAlsoAfterAResume(String protocol)
      throws IOException {
    Table expected = STREAMS.table(protocol);
    desk.put("a.png", new byte[] {-5, -1});
    try (ModelServer server =
        new ModelServer(
            List.of(turn(protocol, "calls"), turn(protocol, "last"), turn(protocol, "last")))) {
      Ran ran = run(server, protocol, "", "See @a.png");
      assertThat(ran.stop()).as(ran.message()).isEqualTo("completed");
      assertThat(ran.outputs()).containsExactly("é\n", "a.png");
      ModelReplied reply = ran.events(ModelReplied.class).getFirst();
      assertThat(reply.text()).isEqualTo("Voilà 日本 🎉");
      assertThat(reply.usage())
          .extracting(Usage::input, Usage::cached, Usage::output)
          .containsExactly(1000L, 900L, 50L);
      run(server, protocol, "--continue", "More");
      List<JsonNode> requests = server.requests();
      assertThat(requests.getFirst().toString())
          .contains(expected.text("image"), "You are Assay", "timeout_sec");
      assertThat(requests.subList(1, 3))
          .allSatisfy(
              request -> assertThat(request.toString()).contains(expected.texts("returned")));
      assertThat(server.targets()).containsOnly("HTTP/1.1 " + expected.text("target"));
      assertThat(server.headers(expected.texts("key_header").getFirst()))
          .containsOnly(expected.texts("key_header").getLast());
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void eachRequestIsTheOneBeforeWithNewItemsAlsoInTheNextTask(String protocol) throws IOException {
    Turn calls = turn(protocol, "calls");
    Turn last = turn(protocol, "last");
    try (ModelServer server = new ModelServer(List.of(calls, calls, last, calls, last))) {
      run(server, protocol, "", "First");
      run(server, protocol, "--continue", "Second");
      List<String> sent = server.requests().stream().map(JsonNode::toString).toList();
      assertThat(sent).hasSize(5);
      for (int at = 1; at < sent.size(); at++) {
        assertThat(sent.get(at)).startsWith(sent.get(at - 1).replaceFirst("]}$", ","));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void reasoningThatIsRefusedOrAnotherModelsIsLeftOut(String protocol) throws IOException {
    Turn last = turn(protocol, "last");
    Turn refusal = http(400, "{\"error\":{\"message\":\"Invalid signature in thinking block\"}}");
    try (ModelServer server =
        new ModelServer(
            List.of(
                turn(protocol, "calls"),
                refusal,
                last,
                turn(protocol, "calls"),
                http(404, ""),
                last))) {
      assertThat(run(server, protocol, "", "First").events(ReasoningDropped.class)).hasSize(1);
      assertThat(run(server, protocol, "--fallback-model other", "Second").stop())
          .isEqualTo("completed");
      assertThat(server.requests().stream().map(request -> request.toString().contains("SIGNED")))
          .containsExactly(false, true, false, false, true, false);
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void aLimitAnErrorAndACatalogueAreRead(String protocol) throws IOException, ModelException {
    Table given = STREAMS.table(protocol);
    String cut =
        given.text("last").replace(given.texts("limit").getFirst(), given.texts("limit").getLast());
    assertThat(read(protocol, framed(cut).getBytes(UTF_8), new Random(1)).cut()).isTrue();
    String error = "{\"type\":\"error\",\"error\":{\"message\":\"Overloaded\"}}";
    assertThatThrownBy(() -> read(protocol, framed(error).getBytes(UTF_8), new Random(1)))
        .hasMessageContaining("Overloaded");
    assertThat(
            Protocol.named(protocol)
                .orElseThrow()
                .offers(Jsons.parse(given.text("catalogue")).orElseThrow()))
        .extracting(Offer::id, offer -> offer.facts().window())
        .containsExactly(tuple("m", 64_000));
  }

  @Property(tries = 200, seed = "6")
  void howAStreamIsSplitOrItsLinesEndChangesNothing(
      @ForAll("protocols") String protocol, @ForAll long seed, @ForAll boolean crlf)
      throws IOException, ModelException {
    String plain = turn(protocol, "calls").body();
    String dressed =
        plain
            .replace("data: ", ": keep-alive\nevent: any\ndata:")
            .replace("\n", crlf ? "\r\n" : "\n");
    assertThat(read(protocol, dressed.getBytes(UTF_8), new Random(seed)))
        .isEqualTo(read(protocol, plain.getBytes(UTF_8), new Random(0)))
        .matches(reply -> reply.calls().size() == 2);
  }

  @Property(tries = 400, seed = "7")
  void aStreamThatIsCutAnywhereGivesAllTheCallsOrNone(
      @ForAll("protocols") String protocol, @ForAll @IntRange(max = 999) int permille)
      throws IOException, ModelException {
    byte[] whole = turn(protocol, "calls").body().getBytes(UTF_8);
    List<Call> calls = read(protocol, whole, new Random(0)).calls();
    try {
      assertThat(
              read(protocol, Arrays.copyOf(whole, whole.length * permille / 1000), new Random(0))
                  .calls())
          .isEqualTo(calls);
    } catch (ModelException e) {
      assertThat(e.kind()).isEqualTo(ModelException.Kind.PASSING);
    }
  }

  @Property(tries = 1500, seed = "8")
  void noMalformedReplyPoisonsALaterRequest(
      @ForAll("protocols") String from, @ForAll("protocols") String to, @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    String events = STREAMS.table(from).text("calls");
    List<String> oddities =
        List.of(
            "null",
            "7",
            "[]",
            "{}",
            "\"\"",
            "\" \"",
            "\"a b/c\"",
            "\"{\"",
            "\"[1]\"",
            "\"{\\\"a\\\":\\\"\\\\ud800\\\"}\"",
            "true");
    for (int round = 0; round < 3; round++) {
      List<MatchResult> values =
          Pattern.compile("(?<=\":)(\"(?:\\\\.|[^\"\\\\])*\"|\\d+)")
              .matcher(events)
              .results()
              .toList();
      MatchResult value = values.get(random.nextInt(values.size()));
      events =
          events.substring(0, value.start())
              + oddities.get(random.nextInt(oddities.size()))
              + events.substring(value.end());
    }
    ModelReplied reply;
    try {
      reply = read(from, framed(events).getBytes(UTF_8), random);
    } catch (ModelException e) {
      assertThat(e).hasMessageMatching("(?s).*(stream|filter).*");
      return;
    }
    JsonNode items =
        Jsons.MAPPER.valueToTree(
            Protocol.named(to).orElseThrow().assistant(reply, from.equals(to)));
    assertThat(items).isNotEmpty();
    assertThat(items.findValuesAsString("name"))
        .hasSameSizeAs(reply.calls())
        .allMatch(name -> name.matches("[\\w-]{1,64}"));
    assertThat(
            Stream.concat(
                items.findValuesAsString("arguments").stream()
                    .map(text -> Jsons.parse(text).orElseThrow()),
                Stream.of("input", "args").flatMap(field -> items.findValues(field).stream())))
        .allMatch(given -> given.isObject() && UTF_8.newEncoder().canEncode(given.toString()));
    if (to.equals("anthropic")) {
      assertThat(items.path(0).path("content")).isNotEmpty();
      assertThat(items.findValuesAsString("text")).noneMatch(String::isBlank);
      assertThat(items.findValuesAsString("id")).allMatch(id -> id.matches("[\\w-]+"));
    }
  }
}
