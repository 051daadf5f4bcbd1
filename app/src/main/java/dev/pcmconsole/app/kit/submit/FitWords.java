package dev.pcmconsole.app.kit.submit;

import dev.pcmconsole.app.kit.ui.Mark;
import dev.pcmconsole.app.kit.ui.Shown;
import dev.pcmconsole.model.advice.Fit;
import dev.pcmconsole.model.advice.SizeFit;
import dev.pcmconsole.model.ai.JobSize;
import dev.pcmconsole.services.text.Texts;

/** Puts a fit into words, for a task's detail pane and for the submit form. */
public final class FitWords {
    private FitWords() {}

    public static Shown queue(Fit fit) {
        return Shown.marked(
                markOf(fit.verdict()),
                fit.queue().participant().name() + " / " + fit.queue().name());
    }

    static Shown size(SizeFit fit) {
        JobSize size = fit.size();
        return Shown.marked(markOf(fit.verdict()), fit.cluster().name() + (size == null ? "" : " / " + size.label()));
    }

    /** Whether the job fits the queue. The queue's charge rate stands beside a yes, and the reason beside a no. */
    public static Shown verdict(Fit fit, Texts texts) {
        String why = texts.get(fit.why());
        String rate = fit.queue().chargeRate();
        String aside = rate == null || fit.verdict() == Fit.Verdict.NEVER ? "" : texts.get("advice.where.rate", rate);
        return fit.verdict() == Fit.Verdict.NOW
                ? Shown.text(why).withAside(aside)
                : Shown.NOTHING.withAside(aside.isEmpty() ? why : why + " · " + aside);
    }

    private static Mark markOf(Fit.Verdict verdict) {
        return switch (verdict) {
            case NOW -> Mark.DONE;
            case LATER -> Mark.WAITING;
            case UNKNOWN -> Mark.UNKNOWN;
            case NEVER -> Mark.OFF;
        };
    }
}
