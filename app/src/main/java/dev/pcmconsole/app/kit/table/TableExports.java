package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.export.CsvExport;
import dev.pcmconsole.app.kit.export.JsonExport;
import dev.pcmconsole.app.kit.group.Group;
import dev.pcmconsole.app.kit.group.Grouping;
import dev.pcmconsole.app.kit.group.Total;
import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.app.kit.ui.Styled;
import dev.pcmconsole.app.kit.ui.ViewContext;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.Row;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.model.query.Schema;
import dev.pcmconsole.services.system.AtomicFiles;
import dev.pcmconsole.services.system.TextFiles;
import dev.pcmconsole.services.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes rows out of a table: to the clipboard as they are shown, or to a file with every field. */
final class TableExports<R extends Row> {
    enum Format {
        CSV,
        JSON
    }

    private final TableModel<R> model;
    private final ViewContext context;
    private final Texts texts;

    TableExports(TableModel<R> model, ViewContext context) {
        this.model = model;
        this.context = context;
        texts = context.texts();
    }

    /** Tab-separated under the headings, which a spreadsheet pastes as cells. */
    void copy(List<Column<R>> columns) {
        Rows<R> rows = model.rows.get();
        Selection selection = model.selection.get();
        if (rows == null || selection.keys().isEmpty()) {
            return;
        }

        Grouping<R> grouping = model.grouping.get();
        context.background()
                .call(
                        () -> {
                            List<R> chosen = rows.chosen(selection);
                            return chosen.isEmpty() && grouping != null
                                    ? headingLines(grouping, rows, selection)
                                    : rowLines(columns, chosen);
                        },
                        lines -> {
                            Styled.copy(String.join("\n", lines));
                            context.notices()
                                    .accept(Shown.marked(Mark.DONE, texts.get("table.copied", lines.size() - 1)));
                        });
    }

    void export(Format format, boolean onlyChosen) {
        Rows<R> rows = model.rows.get();
        Selection selection = model.selection.get();
        if (rows == null) {
            return;
        }
        String name = (context.backend().demo() ? "DEMO-" : "")
                + model.spec().schema().name() + "." + Names.of(format);
        context.files()
                .saveAs(name)
                .ifPresent(file -> context.background()
                        .call(
                                () -> write(
                                        format,
                                        onlyChosen ? rows.chosen(selection) : rows.list(),
                                        rows.fleet().whole(),
                                        file),
                                context.notices()));
    }

    private Shown write(Format format, List<R> list, Fleet fleet, Path file) {
        Schema<R> schema = model.spec().schema();
        try {
            AtomicFiles.write(file, out -> {
                if (format == Format.JSON) {
                    new JsonExport(texts, context.backend().demo()).write(schema, list, fleet, out);
                } else {
                    // Without this mark, spreadsheets read Chinese names in a local code page.
                    out.write('\uFEFF');
                    CsvExport.write(schema.fields(), list, out);
                }
            });
            return Shown.marked(Mark.DONE, texts.get("table.exported", list.size(), file.toString()));
        } catch (IOException e) {
            return Shown.marked(Mark.BAD, texts.get("table.notExported", TextFiles.explain(file, e)));
        }
    }

    private List<String> rowLines(List<Column<R>> columns, List<R> rows) {
        return lines(
                columns.stream().map(column -> texts.field(model.spec().schema(), column.id())),
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> column.content().apply(row).asText())));
    }

    /** Where only headings are chosen, their totals are copied. */
    private List<String> headingLines(Grouping<R> grouping, Rows<R> rows, Selection selection) {
        return lines(
                Stream.concat(
                        Stream.of(grouping.label()),
                        model.spec().totals(texts).stream().map(Total::label)),
                rows.lines().stream()
                        .filter(line ->
                                line instanceof Group && selection.keys().contains(line.key()))
                        .map(Group.class::cast)
                        .map(group -> Stream.concat(
                                Stream.of(group.name()), group.sums().stream().map(sum -> sum.text(texts.formats())))));
    }

    private static List<String> lines(Stream<String> headings, Stream<Stream<String>> cells) {
        return Stream.concat(Stream.of(headings), cells)
                .map(line -> line.map(String::strip).map(CsvExport::asText).collect(Collectors.joining("\t")))
                .toList();
    }
}
