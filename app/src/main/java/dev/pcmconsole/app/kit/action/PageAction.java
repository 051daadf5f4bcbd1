package dev.pcmconsole.app.kit.action;

import dev.pcmconsole.app.kit.ui.Offered;
import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.fleet.Fleet;
import dev.pcmconsole.services.backend.Backend;
import dev.pcmconsole.services.backend.Offer;
import dev.pcmconsole.services.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Something that a view can start without a row, such as submitting a task.
 *
 * @param refusal why it is disabled for this fleet; asked off the FX thread
 */
public record PageAction(String label, Function<Fleet, Optional<Message>> refusal, Runnable start) {
    public static List<Offered> offered(List<PageAction> actions, Fleet fleet, Texts texts) {
        return actions.stream()
                .map(action -> new Offered(
                        action.label(),
                        false,
                        action.refusal().apply(fleet).map(texts::get).orElse(null),
                        action.start()))
                .toList();
    }

    /** Refuses it while the window shows a past moment. */
    public PageAction onlyInPresent(Backend backend) {
        return new PageAction(label, fleet -> pastRefusal(backend).or(() -> refusal.apply(fleet)), start);
    }

    static Optional<Message> pastRefusal(Backend backend) {
        return backend.moment().map(time -> Message.of("replay.noActions"));
    }

    /** The first refusal, unless one of the offers is ready. With no offer at all, it is {@code none}. */
    public static Optional<Message> refusalOf(List<Offer> offers, Message none) {
        return offers.stream().anyMatch(Offer.Ready.class::isInstance)
                ? Optional.empty()
                : offers.stream().findFirst().flatMap(Offer::refusal).or(() -> Optional.of(none));
    }
}
