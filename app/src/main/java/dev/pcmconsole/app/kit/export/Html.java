package dev.pcmconsole.app.kit.export;

import dev.pcmconsole.services.text.Printable;
import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Builds an HTML page. The JDK's XML writer escapes every text and attribute, so that no caller can forget to. */
public final class Html {
    private final StringWriter page = new StringWriter();
    private final XMLStreamWriter xml;

    private interface Step {
        void write() throws XMLStreamException;
    }

    /** The page may use its own style and nothing else: no script, and nothing from a network. */
    public Html(String title, String style) {
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(page);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        write(() -> xml.writeDTD("<!DOCTYPE html>"));
        open("html").open("head");
        empty("meta", "charset", "utf-8");
        empty(
                "meta",
                "http-equiv",
                "Content-Security-Policy",
                "content",
                "default-src 'none'; style-src 'unsafe-inline'");
        element("title", title);
        open("style").write(() -> xml.writeCharacters(style)).close();
        close().open("body");
    }

    /** {@code attributes} are names and values in turn. */
    public Html open(String tag, String... attributes) {
        return write(() -> xml.writeStartElement(tag)).attributes(attributes);
    }

    public Html close() {
        return write(xml::writeEndElement);
    }

    public Html empty(String tag, String... attributes) {
        return write(() -> xml.writeEmptyElement(tag)).attributes(attributes);
    }

    public Html element(String tag, String text, String... attributes) {
        return open(tag, attributes)
                .write(() -> xml.writeCharacters(Printable.line(text)))
                .close();
    }

    public Html table(List<String> headings, List<List<String>> rows) {
        open("table").open("tr");
        headings.forEach(heading -> element("th", heading));
        close();
        for (List<String> row : rows) {
            open("tr");
            row.forEach(cell -> element("td", cell));
            close();
        }
        return close();
    }

    /** Ends the page. */
    public String finish() {
        write(xml::writeEndDocument).write(xml::flush);
        return page + "\n";
    }

    private Html attributes(String... pairs) {
        return write(() -> {
            for (int i = 0; i < pairs.length; i += 2) {
                xml.writeAttribute(pairs[i], pairs[i + 1]);
            }
        });
    }

    private Html write(Step step) {
        try {
            step.write();
            return this;
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }
}
