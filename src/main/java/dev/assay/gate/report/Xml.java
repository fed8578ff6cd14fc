package dev.assay.gate.report;

import static java.util.Objects.requireNonNullElse;

import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Opens reports as streams, with no document type and so no entities. */
final class Xml {
  private static final int DEEPEST = 200;

  /** Hears of each element as it opens and closes. */
  interface Handler {
    void open(String name, XMLStreamReader xml) throws XMLStreamException;

    default void close(String name) {}
  }

  private Xml() {}

  static void read(InputStream in, Handler handler) throws ReportException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("jdk.xml.maxElementDepth", DEEPEST);
    // The JDK counts each &lt; against these, and stack traces are full of them.
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      while (xml.hasNext()) {
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
          handler.open(xml.getLocalName(), xml);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          handler.close(xml.getLocalName());
        }
      }
    } catch (XMLStreamException | NumberFormatException e) {
      throw new ReportException(
          "it is not well-formed XML: " + String.valueOf(e.getMessage()).replace('\n', ' '), e);
    }
  }

  static String attribute(XMLStreamReader xml, String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }
}
