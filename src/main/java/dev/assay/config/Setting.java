package dev.assay.config;

import java.util.EnumSet;
import java.util.Locale;

/**
 * Every single-valued setting. Its name gives its flag, its variable and its key: {@code MAX_STEPS}
 * is {@code --max-steps}, {@code ASSAY_MAX_STEPS} and {@code max_steps}. Help and the reference
 * page are made from this table.
 */
@SuppressWarnings("ImmutableEnumChecker") // Accepts holds only pure functions.
public enum Setting {
  MODEL(
      "",
      Accepts.text("PROVIDER:ID"),
      "",
      "The model. With none, calibration, a key in the environment or a local server decides"),
  FALLBACK_MODEL(
      "", Accepts.text("PROVIDER:ID"), "", "Takes over, once, if the model fails or hangs"),
  LIGHT_MODEL(
      "", Accepts.text("PROVIDER:ID"), "", "A cheaper model for summaries and for checking a goal"),
  PROVIDER("", Accepts.text("NAME"), "", "The provider, when the model is a bare id"),
  LOCAL_ENDPOINT("", Accepts.URL, "", "The server behind local: models"),
  BASE_URL("", Accepts.URL, "", "Replaces the provider's URL"),
  PROTOCOL(
      "",
      Accepts.oneOf(Accepts.PROTOCOLS.toArray(String[]::new)),
      "",
      "Replaces the provider's wire protocol"),
  API_KEY_ENV("", Accepts.text("NAME"), "", "The variable that holds the provider's key"),
  TEMPERATURE("", Accepts.TEMPERATURE, "", "Sampling temperature; the provider's own if unset"),
  TOP_P("", Accepts.SHARE, "", "Nucleus sampling; the provider's own if unset"),
  SEED("", Accepts.COUNT, "", "The seed for sampling"),
  PERM("", Accepts.oneOf("ask", "auto", "yolo"), "ask", "What the model may do without approval"),
  SANDBOX(
      "",
      Accepts.oneOf("off", "standard", "strict"),
      "standard",
      "Containment of commands and gates; strict also cuts the network"),
  KEEP_DAYS("", Accepts.COUNT, "30", "For gc: how long a session that was not saved is kept"),
  MODE("", Accepts.MODE, "dev", "How the model works; /mode lists the ways"),
  REPO_MAP("context", Accepts.SWITCH, "true", "Give the model a map of a larger repository"),
  MAP_TOKENS("context", Accepts.COUNT, "1500", "The size of that map"),
  MEMORY("context", Accepts.SWITCH, "true", "Offer the model what memory holds on its task"),
  SKILLS("context", Accepts.SWITCH, "true", "Tell the model of skills"),
  SUBAGENTS(
      "team",
      Accepts.oneOf("auto", "always", "never"),
      "auto",
      "When spawn_subagent is offered; auto: in hermes, or for a task that speaks of subagents or"
          + " delegating"),
  CONCURRENCY("team", Accepts.upTo(64), "4", "How many workers do their own work at once"),
  REDUNDANCY("team", Accepts.upTo(8), "1", "For parallel: how many ways each task is tried"),
  FETCH(
      "web",
      Accepts.oneOf("auto", "always", "never"),
      "auto",
      "When web_fetch is offered; auto: in research, with search, or for a task with a URL"),
  PRIVATE_HOSTS(
      "web", Accepts.text("A,B"), "", "Hosts at private addresses that web_fetch may reach"),
  SEARCH("web", Accepts.oneOf("searxng", "brave"), "", "The service behind web_search"),
  SEARCH_URL("web", Accepts.URL, "", "Where that service is; SearXNG needs it"),
  ARXIV_URL("web", Accepts.URL, "https://export.arxiv.org", "Where arXiv's API is"),
  ATTEMPTS("budget", Accepts.COUNT, "3", "How often a change is put to the gates"),
  MAX_STEPS("budget", Accepts.COUNT, "", "The most replies from the model in a run"),
  MAX_TOKENS("budget", Accepts.COUNT, "", "The most tokens in a run, sent and received"),
  MAX_COST("budget", Accepts.DOLLARS, "", "The most that a run may cost"),
  DAILY_TOKENS("budget", Accepts.COUNT, "", "The most tokens in a day, over all runs"),
  DAILY_COST("budget", Accepts.DOLLARS, "", "The most that a day may cost"),
  MODEL_DAILY_TOKENS("budget", Accepts.COUNT, "", "The most tokens in a day for any one model"),
  MODEL_DAILY_COST("budget", Accepts.DOLLARS, "", "The most that any one model may cost in a day"),
  CONTEXT_WINDOW_TOKENS(
      "budget", Accepts.COUNT, "", "The most that one request may hold; the model's own if unset"),
  COMPACTION_TRIGGER_TOKENS(
      "budget", Accepts.COUNT, "", "Compact at this size; if unset, at 60,000 or half the window"),
  SLICE_CALLS("budget", Accepts.COUNT, "320", "The tool calls in a slice of work"),
  SLICE_MINUTES("budget", Accepts.COUNT, "60", "The time of a slice of work"),
  SLICES("budget", Accepts.COUNT, "8", "The most slices in one reply"),
  STOP_GATE("budget", Accepts.SWITCH, "true", "Send back a reply that leaves its plan open"),
  GOAL_ROUNDS("budget", Accepts.COUNT, "30", "The most rounds of a goal"),
  GOAL_HOURS("budget", Accepts.COUNT, "8", "No round of a goal begins after this long"),
  GOAL_CHECK("budget", Accepts.SWITCH, "true", "Have a fresh model check that a goal is met"),
  COMMAND_TIMEOUT_SEC("budget", Accepts.COUNT, "120", "Time for a shell command that names none"),
  FIRST_TOKEN_TIMEOUT_SEC("budget", Accepts.COUNT, "600", "Time for the model to start a reply"),
  STALL_TIMEOUT_SEC("budget", Accepts.COUNT, "120", "The longest silence within a reply"),
  MIN_TOOL_CALLS(
      "benchmark",
      Accepts.NUMBER,
      "2",
      "The real tool calls that a benchmark run makes before it may finish"),
  REMINDER(
      "benchmark",
      Accepts.SWITCH,
      "true",
      "Show the model its open signals once, before it finishes"),
  KEEP_SERVICES(
      "benchmark",
      Accepts.SWITCH,
      "false",
      "With the sandbox off, let servers that commands started outlive the run"),
  EXPERIENCE(
      "benchmark",
      Accepts.SWITCH,
      "true",
      "Give a benchmark run hints and warnings from similar ones"),
  OUTPUT_FORMAT(
      "interface",
      Accepts.oneOf("text", "json", "sarif"),
      "text",
      "json prints one event a line; sarif is for audit"),
  TUI("interface", Accepts.SWITCH, "true", "The full screen on a terminal; otherwise plain lines"),
  COLOR("interface", Accepts.SWITCH, "true", "Colour on the screen; NO_COLOR also turns it off"),
  OPEN_EVIDENCE("interface", Accepts.SWITCH, "false", "Open the review page when the run ends"),
  SCREEN_READER(
      "interface",
      Accepts.SWITCH,
      "false",
      "Lines that are only ever added, in place of the screen"),
  THEME("interface", Accepts.text("NAME"), "default", "The colours; /palettes lists them"),
  KEYMAP(
      "interface",
      Accepts.text("NAME"),
      "",
      "default, vim, emacs, screen-reader, or one of your own"),
  ASCII(
      "interface",
      Accepts.SWITCH,
      "false",
      "Draw with ASCII alone, as is done where the locale is not UTF-8"),
  BELL("interface", Accepts.SWITCH, "false", "Ring when a task ends or needs you"),
  VOICE("interface", Accepts.SWITCH, "false", "Speech and dictation"),
  SPEECH(
      "voice",
      Accepts.oneOf("system", "elevenlabs", "none"),
      "system",
      "What speaks: espeak-ng or say, ElevenLabs, or nothing"),
  SPEECH_VOICE("voice", Accepts.text("NAME"), "", "The voice, as the speaker names it"),
  SPEECH_URL("voice", Accepts.URL, "https://api.elevenlabs.io", "Where ElevenLabs is"),
  DICTATION_URL("voice", Accepts.URL, "", "A Whisper-compatible server, up to its /v1"),
  DICTATION_MODEL("voice", Accepts.text("ID"), "whisper-1", "The model that transcribes"),
  DICTATION_KEY_ENV("voice", Accepts.text("NAME"), "", "The variable that holds that server's key"),
  MICROPHONE(
      "voice", Accepts.text("FORMAT:DEVICE"), "", "What ffmpeg records; the system's own if unset");

  private final String table;
  private final Accepts accepts;
  private final String fallback;
  private final String help;

  Setting(String table, Accepts accepts, String fallback, String help) {
    this.table = table;
    this.accepts = accepts;
    this.fallback = fallback;
    this.help = help;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String flag() {
    return key().replace('_', '-');
  }

  public String variable() {
    return "ASSAY_" + name();
  }

  /** The table of {@code assay.toml} that holds it; empty for the top. */
  public String table() {
    return table;
  }

  public Accepts accepts() {
    return accepts;
  }

  /** The default; empty if there is none. */
  public String fallback() {
    return fallback;
  }

  public String help() {
    return help;
  }

  /** A cloned project must not be able to loosen the person's rules. */
  public boolean personOnly() {
    return table.equals("voice")
        || table.equals("web")
        || EnumSet.of(
                PERM,
                MODE,
                REDUNDANCY,
                SANDBOX,
                KEEP_SERVICES,
                KEEP_DAYS,
                MAX_COST,
                DAILY_TOKENS,
                DAILY_COST,
                MODEL_DAILY_TOKENS,
                MODEL_DAILY_COST,
                VOICE)
            .contains(this);
  }

  /**
   * Whether it says where a key or the code is sent, so that a project's value needs the person's
   * trust.
   */
  public boolean needsTrust() {
    return EnumSet.of(LOCAL_ENDPOINT, BASE_URL, API_KEY_ENV).contains(this);
  }
}
