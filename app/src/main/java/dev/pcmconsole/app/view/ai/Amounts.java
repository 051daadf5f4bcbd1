package dev.pcmconsole.app.view.ai;

import static java.util.Objects.requireNonNull;

import dev.pcmconsole.app.kit.ui.Presenter;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.Names;
import dev.pcmconsole.model.ai.Amount;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.model.ai.Usage;
import dev.pcmconsole.model.query.Unit;
import dev.pcmconsole.model.site.Pool;
import dev.pcmconsole.services.text.Texts;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows the figures of a resource spec, each in the unit that its cluster states. */
record Amounts(Presenter show) {
    /** Money keeps its cents. */
    Shown plain(@Nullable Amount amount) {
        if (amount == null) {
            return Shown.text(null);
        }
        String unit = switch (Names.lower(amount.unit())) {
            case "number", "core" -> "";
            case "perhour" -> show.texts().get("ai.perHour");
            default -> amount.unit();
        };
        boolean whole = amount.value() == Math.rint(amount.value());
        return Shown.text(String.format(Locale.ROOT, whole ? "%,.0f" : "%,.2f", amount.value()))
                .withAside(unit);
    }

    Shown available(Pool pool, Usage.Kind kind) {
        Long total = pool.total();
        Long free = pool.free();
        if (kind != Usage.Kind.MEMORY && kind != Usage.Kind.STORAGE) {
            return show.share(free, total, Unit.COUNT);
        }
        Shown sizes = show.share(free, total, Unit.BYTES);
        if (total == null || free == null || total <= 0) {
            return sizes;
        }
        // Both figures in the total's unit are shorter, and easier to compare.
        double scaled = free / (double) (1L << ((63 - Long.numberOfLeadingZeros(total)) / 10 * 10));
        return Shown.bar(sizes.ratio(), show.texts().formats().number(scaled >= 100 ? Math.rint(scaled) : scaled))
                .withAside(sizes.aside());
    }

    Shown of(Usage usage) {
        boolean pooled = switch (usage.kind()) {
            case CARD, CPU, MEMORY, STORAGE -> usage.pool().total() != null;
            case RATE, BALANCE, OTHER -> false;
        };
        if (pooled) {
            return available(usage.pool(), usage.kind());
        }
        if (usage.total() == null || usage.available() == null) {
            return plain(usage.total() == null ? usage.available() : usage.total());
        }
        return Shown.text(plain(usage.available()).text())
                .withAside("/ " + plain(usage.total()).asText());
    }

    /** What a job of this size gets, beside what names the size. */
    String rest(JobSize size) {
        Usage named = size.part(Usage.Kind.CARD).orElse(size.parts().get(0));
        Texts texts = show.texts();
        return size.parts().stream()
                .filter(part -> part.total() != null
                        && (!part.equals(named)
                                || part.kind() == Usage.Kind.MEMORY
                                || part.kind() == Usage.Kind.STORAGE))
                .map(part -> switch (part.kind()) {
                    case CPU ->
                        texts.get("advice.need.cpus", requireNonNull(part.pool().total()));
                    case MEMORY -> bytes(part);
                    case STORAGE -> texts.get("ai.sizes.disk", bytes(part));
                    case RATE, BALANCE -> plain(part.total()).asText();
                    case CARD, OTHER -> plain(part.total()).asText() + " " + part.label();
                })
                .collect(Collectors.joining(" · "));
    }

    private String bytes(Usage usage) {
        Long bytes = usage.pool().total();
        return bytes == null
                ? plain(usage.total()).asText()
                : show.texts().formats().quantity(bytes, Unit.BYTES);
    }

    String name(Usage usage) {
        Texts texts = show.texts();
        return switch (usage.kind()) {
            case CPU -> texts.get("ai.kind.cpu");
            case MEMORY -> texts.get("ai.kind.memory");
            case STORAGE -> texts.get("ai.kind.storage");
            case RATE -> texts.get("ai.field.rate");
            case BALANCE -> texts.get("ai.field.balance");
            case CARD, OTHER -> (usage.type() + " " + usage.name()).strip();
        };
    }
}
