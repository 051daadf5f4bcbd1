package dev.pcmconsole.services.nvidiasmi;

import dev.pcmconsole.model.gpu.Gpu;
import dev.pcmconsole.model.gpu.GpuFault;
import dev.pcmconsole.model.gpu.GpuProcess;
import dev.pcmconsole.model.gpu.PcieTraffic;
import dev.pcmconsole.services.secret.Masking;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads from {@code -q -x} what the table lacks: processes, PCIe traffic, the device file, and on some drivers the power. */
final class SmiXml {
    /** Drivers 570, 535 and 525 each moved it. */
    private static final List<String> POWER = List.of(
            "gpu_power_readings/instant_power_draw",
            "gpu_power_readings/average_power_draw",
            "gpu_power_readings/power_draw",
            "power_readings/power_draw");

    record Extra(
            String key,
            String pciAddress,
            @Nullable Integer minorNumber,
            @Nullable PcieTraffic pcie,
            @Nullable Double watts,
            List<GpuProcess> processes,
            List<GpuFault> faults) {}

    private SmiXml() {}

    /** Nothing, if the text is not such a document. */
    static List<Extra> read(String xml) {
        return root(xml).stream()
                .flatMap(root -> children(root, "gpu"))
                .map(SmiXml::extra)
                .toList();
    }

    static Optional<Element> root(String xml) {
        try {
            return Optional.of(
                    parser().parse(new InputSource(new StringReader(xml))).getDocumentElement());
        } catch (IOException | SAXException | ParserConfigurationException e) {
            return Optional.empty();
        }
    }

    private static Extra extra(Element gpu) {
        Double minor = SmiValues.number(text(gpu, "minor_number"), 10_000);
        return new Extra(
                Gpu.keyOf(text(gpu, "uuid")),
                gpu.getAttribute("id"),
                minor == null ? null : minor.intValue(),
                PcieTraffic.of(rate(gpu, "pci/rx_util"), rate(gpu, "pci/tx_util")),
                POWER.stream()
                        .map(path -> SmiValues.number(text(gpu, path), 10_000))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                children(gpu, "processes")
                        .flatMap(list -> children(list, "process_info"))
                        .map(SmiXml::process)
                        .toList(),
                SmiFaults.of(flag -> text(gpu, flag.path())));
    }

    private static GpuProcess process(Element info) {
        Double pid = SmiValues.number(text(info, "pid"), 1e10);
        return new GpuProcess(
                pid == null ? null : pid.longValue(),
                null,
                SmiValues.text(Masking.commandLine(text(info, "process_name"))),
                SmiValues.bytes(text(info, "used_memory")),
                null);
    }

    /** The output names a DTD. That is allowed, but nothing outside the text is ever loaded. */
    private static DocumentBuilder parser() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
        factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
        DocumentBuilder parser = factory.newDocumentBuilder();
        parser.setErrorHandler(new DefaultHandler());
        return parser;
    }

    private static @Nullable Double rate(Element gpu, String path) {
        Double kilobytes = SmiValues.number(text(gpu, path), 1e9);
        return kilobytes == null ? null : kilobytes * 1024;
    }

    private static String text(Element gpu, String path) {
        Stream<Element> found = Stream.of(gpu);
        for (String step : path.split("/", -1)) {
            found = found.flatMap(parent -> children(parent, step));
        }
        return found.findFirst().map(Element::getTextContent).orElse("");
    }

    private static Stream<Element> children(Element parent, String name) {
        return children(parent).filter(child -> child.getNodeName().equals(name));
    }

    static Stream<Element> children(Element parent) {
        NodeList all = parent.getChildNodes();
        return IntStream.range(0, all.getLength())
                .mapToObj(all::item)
                .filter(Element.class::isInstance)
                .map(Element.class::cast);
    }
}
