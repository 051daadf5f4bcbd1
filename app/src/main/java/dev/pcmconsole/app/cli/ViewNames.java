package dev.pcmconsole.app.cli;

import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;

/** The words that name a view, for the help and for checking an argument. */
final class ViewNames implements Iterable<String>, ITypeConverter<String> {
    private final Context context;

    ViewNames(Context context) {
        this.context = context;
    }

    @Override
    public Iterator<String> iterator() {
        return context.host.views().get().iterator();
    }

    @Override
    public String convert(String word) {
        return Choices.oneOf(context.host.views().get(), word, context.terminal.texts());
    }
}
