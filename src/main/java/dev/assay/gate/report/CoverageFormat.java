package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
  private static final Pattern GO_MODULE = Pattern.compile("(?m)^module\\s+\"?([^\\s\"]+)");

  public void read(InputStream in, Coverage into) throws IOException {
    switch (this) {
      case LCOV -> lcov(TestFormat.lines(in), into);
      case COBERTURA -> cobertura(in, into);
      case GO -> go(new String(in.readAllBytes(), UTF_8), into);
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
        into.add(file, Integer.parseInt(count.group(1)), !count.group(2).equals("0"));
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
          public void open(String name, XMLStreamReader xml) {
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
  private static void go(String profile, Coverage into) throws IOException {
    Path manifest = into.workingFolder().resolve("go.mod");
    Matcher module =
        GO_MODULE.matcher(Files.exists(manifest) ? Files.readString(manifest, ISO_8859_1) : "");
    String prefix = module.find() ? module.group(1) + "/" : "";
    if (!profile.startsWith("mode:") || !profile.endsWith("\n")) {
      throw new ReportException("it is cut short");
    }
    for (String line : profile.lines().filter(each -> !each.startsWith("mode:")).toList()) {
      Matcher block = GO_BLOCK.matcher(line);
      if (!block.matches()) {
        throw new ReportException("a line is no block");
      }
      String file = block.group(1).replaceFirst("^" + Pattern.quote(prefix), "");
      IntStream.rangeClosed(Integer.parseInt(block.group(2)), Integer.parseInt(block.group(3)))
          .forEach(number -> into.add(file, number, !block.group(4).equals("0")));
    }
  }

  private static void cobertura(InputStream in, Coverage into) throws ReportException {
    Xml.read(
        in,
        new Xml.Handler() {
          private final List<String> sources = new ArrayList<>();
          private String file = "";

          @Override
          public void open(String name, XMLStreamReader xml) throws XMLStreamException {
            switch (name) {
              case "source" -> sources.add(xml.getElementText().strip());
              case "class" -> file = placed(Xml.attribute(xml, "filename"));
              case "line" ->
                  into.add(
                      file,
                      Integer.parseInt(Xml.attribute(xml, "number")),
                      !Xml.attribute(xml, "hits").equals("0"));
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
