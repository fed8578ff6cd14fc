package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The formats in which runners report the lines that ran. */
public enum CoverageFormat {
  LCOV,
  COBERTURA,
  JACOCO,
  GO,
  V8;

  private static final Pattern LCOV_LINE = Pattern.compile("DA:(\\d{1,9}),(-?\\d+).*");

  private static final Pattern GO_BLOCK =
      Pattern.compile("(.+):(\\d{1,6})\\.\\d+,(\\d{1,6})\\.\\d+ \\d+ (\\d+)");
  private static final Pattern ABOVE_ZERO = Pattern.compile("0*+[1-9]");
  private static final Pattern GO_MODULE = Pattern.compile("(?m)^module\\s+\"?([^\\s\"]+)");

  public void read(InputStream in, Coverage into) throws IOException {
    switch (this) {
      case LCOV -> lcov(new ReportLines(in), into);
      case COBERTURA -> cobertura(in, into);
      case GO -> go(new ReportLines(in), into);
      case JACOCO -> jacoco(in, into);
      case V8 -> V8Coverage.read(in, into);
    }
  }

  private static void lcov(BufferedReader in, Coverage into) throws IOException {
    String file = "";
    for (String line; (line = in.readLine()) != null; ) {
      Matcher count = LCOV_LINE.matcher(line);
      if (line.startsWith("SF:")) {
        file = line.substring("SF:".length());
      } else if (line.startsWith("TN:") && line.length() > "TN:".length()) {
        into.addWitness(line.substring("TN:".length()));
      } else if (line.equals("end_of_record")) {
        file = "";
      } else if (count.matches()) {
        into.add(file, Integer.parseInt(count.group(1)), ran(count.group(2)));
      }
    }
    if (!file.isEmpty()) {
      throw new ReportException("it is cut short");
    }
  }

  private static void jacoco(InputStream in, Coverage into) throws ReportException {
    Xml.read(
        in,
        new Xml.Handler() {
          private String folder = "";
          private String file = "";

          @Override
          public void open(String name, XMLStreamReader xml) throws ReportException {
            switch (name) {
              case "package" -> folder = Xml.attribute(xml, "name");
              case "sourcefile" ->
                  file =
                      Coverage.PARTIAL
                          + (folder.isEmpty() ? "" : folder + "/")
                          + Xml.attribute(xml, "name");
              case "line" ->
                  into.add(
                      file,
                      Integer.parseInt(Xml.attribute(xml, "nr")),
                      Integer.parseInt(Xml.attribute(xml, "ci")) > 0);
              default -> {}
            }
          }
        });
  }

  /** A profile names files by their import path, which starts with the module's. */
  private static void go(ReportLines in, Coverage into) throws IOException {
    Path manifest = into.workingFolder().resolve("go.mod");
    Matcher module =
        GO_MODULE.matcher(
            Files.isRegularFile(manifest) ? new String(Coverage.source(manifest), ISO_8859_1) : "");
    String prefix = module.find() ? module.group(1) + "/" : "";
    boolean hasMode = requireNonNullElse(in.readLine(), "").startsWith("mode:");
    for (String line; hasMode && (line = in.readLine()) != null; ) {
      Matcher block = GO_BLOCK.matcher(line);
      if (block.matches()) {
        into.add(
            block.group(1).substring(block.group(1).startsWith(prefix) ? prefix.length() : 0),
            Integer.parseInt(block.group(2)),
            Integer.parseInt(block.group(3)),
            ran(block.group(4)));
      } else if (!line.isEmpty() && !line.startsWith("mode:")) {
        throw new ReportException("a line is no block");
      }
    }
    if (!hasMode || !in.endedWithALine()) {
      throw new ReportException("it is cut short");
    }
  }

  /** A count may be too large for any type. One that is missing or negative shows nothing. */
  private static boolean ran(String count) {
    return ABOVE_ZERO.matcher(count).lookingAt();
  }

  private static void cobertura(InputStream in, Coverage into) throws ReportException {
    Xml.read(
        in,
        new Xml.Handler() {
          private final List<String> sources = new ArrayList<>();
          private String file = "";

          @Override
          public void open(String name, XMLStreamReader xml)
              throws XMLStreamException, ReportException {
            switch (name) {
              case "source" -> sources.add(xml.getElementText().strip());
              case "class" -> file = placed(Xml.attribute(xml, "filename"));
              case "line" ->
                  into.add(
                      file,
                      Integer.parseInt(Xml.attribute(xml, "number")),
                      ran(Xml.attribute(xml, "hits")));
              default -> {}
            }
          }

          private String placed(String name) {
            return sources.stream()
                .map(source -> into.workingFolder().resolve(source).resolve(name).normalize())
                .filter(Files::exists)
                .map(Path::toString)
                .findFirst()
                .orElse(name);
          }
        });
  }
}
