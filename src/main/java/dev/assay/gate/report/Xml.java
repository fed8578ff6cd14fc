package dev.assay.gate.report;

import static java.util.Objects.requireNonNullElse;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.MissingResourceException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.XmlStreamReader;

/** Opens reports as streams, with no document type and so no entities. */
final class Xml {
  private static final int DEEPEST = 200;
  private static final int LONGEST_PART = 16 << 20;

  /** Hears of each element as it opens and closes. */
  interface Handler {
    void open(String name, XMLStreamReader xml) throws XMLStreamException, ReportException;

    default void close(String name) {}
  }

  /** The JDK keeps a whole tag, comment or element's text in memory, however long it is. */
  private static final class Rationed extends FilterReader {
    private int taken;

    Rationed(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] into, int from, int most) throws IOException {
      int count = super.read(into, from, most);
      taken += count;
      if (taken > LONGEST_PART) {
        throw new ReportException("a tag or a message is longer than 16 MiB");
      }
      return count;
    }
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
    // What tests printed is passed over in pieces, so it may be of any length.
    factory.setProperty("jdk.xml.cdataChunkSize", 1 << 16);
    try {
      // Given bytes, the JDK would print a broken character's error over the screen.
      Rationed text = new Rationed(XmlStreamReader.builder().setInputStream(in).get());
      XMLStreamReader xml = factory.createXMLStreamReader(text);
      while (xml.hasNext()) {
        text.taken = 0;
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
          handler.open(xml.getLocalName(), xml);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          handler.close(xml.getLocalName());
        }
      }
    } catch (ReportException e) {
      throw e;
    } catch (XMLStreamException
        | IOException
        | IllegalArgumentException
        | MissingResourceException e) {
      if (e instanceof XMLStreamException wrapper
          && wrapper.getNestedException() instanceof ReportException refusal) {
        throw refusal;
      }
      // The last is the JDK failing to find the words for a fault in a document type.
      throw new ReportException(
          "it is not well-formed XML: " + String.valueOf(e.getMessage()).replace('\n', ' '), e);
    }
  }

  static String attribute(XMLStreamReader xml, String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }
}
