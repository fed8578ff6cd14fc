package dev.assay.gate.report;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamReader;

/** The formats in which runners report the lines that ran. */
public enum CoverageFormat {
  LCOV,
  JACOCO,
  V8;

  private static final Pattern LCOV_LINE = Pattern.compile("DA:(\\d{1,9}),(-?\\d+).*");

  public void read(InputStream in, Coverage into) throws IOException {
    switch (this) {
      case LCOV -> lcov(TestFormat.lines(in), into);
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
}
