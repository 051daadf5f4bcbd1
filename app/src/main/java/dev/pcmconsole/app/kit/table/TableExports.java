package dev.pcmconsole.app.kit.table;

import dev.pcmconsole.app.kit.export.CsvExport;
import dev.pcmconsole.app.kit.export.JsonExport;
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
import java.util.function.Function;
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

        context.background()
                .call(
                        () -> Stream.concat(
                                        Stream.of(line(
                                                columns,
                                                column ->
                                                        texts.field(model.spec().schema(), column.id()))),
                                        rows.chosen(selection).stream()
                                                .map(row -> line(
                                                        columns,
                                                        column -> column.content()
                                                                .apply(row)
                                                                .asText()
                                                                .strip())))
                                .toList(),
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

    private String line(List<Column<R>> columns, Function<Column<R>, String> cell) {
        return columns.stream().map(cell).map(CsvExport::asText).collect(Collectors.joining("\t"));
    }
}
