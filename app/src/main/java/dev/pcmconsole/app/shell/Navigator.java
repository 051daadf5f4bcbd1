package dev.pcmconsole.app.shell;

import dev.pcmconsole.app.kit.ui.ScopedFleet;
import dev.pcmconsole.app.kit.ui.View;
import dev.pcmconsole.app.view.ViewId;
import dev.pcmconsole.model.Link;
import dev.pcmconsole.model.fleet.Scope;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Knows which view is in front, makes views when they are first needed, and remembers the way back. */
public final class Navigator {
    private static final int REMEMBERED = 100;

    private record Place(ViewId view, @Nullable Link link, Scope scope) {}

    private final ObjectProperty<ViewId> current = new SimpleObjectProperty<>();
    private final BooleanProperty canGoBack = new SimpleBooleanProperty();
    private final Map<ViewId, View> views = new EnumMap<>(ViewId.class);
    private final Deque<Place> trail = new ArrayDeque<>();
    private final Function<ViewId, View> factory;
    private final FleetFeed feed;
    private @Nullable Link awaitingScope;

    public Navigator(FleetFeed feed, Function<ViewId, View> factory) {
        this.feed = feed;
        this.factory = factory;
        feed.subscribe(fleet -> {
            view().show(fleet);
            Link link = awaitingScope;
            awaitingScope = null;
            if (link != null && current.get() == ViewId.of(link.kind())) {
                view().open(link);
            }
        });
    }

    public ReadOnlyObjectProperty<ViewId> current() {
        return current;
    }

    public ReadOnlyBooleanProperty canGoBack() {
        return canGoBack;
    }

    public View view() {
        return views.computeIfAbsent(current.get(), factory);
    }

    public void show(ViewId view) {
        if (view != current.get()) {
            leave();
            arrive(new Place(view, null, feed.scope().get()));
        }
    }

    /** A link to a row outside the scope widens the scope. */
    public void follow(Link link) {
        leave();
        ScopedFleet fleet = feed.current();
        String key = link.key();
        boolean hidden = fleet != null
                && key != null
                && !fleet.scope().equals(Scope.ALL)
                && fleet.scoped().rows(link.kind()).stream()
                        .noneMatch(row -> row.key().equals(key));
        arrive(new Place(
                ViewId.of(link.kind()), link, hidden ? Scope.ALL : feed.scope().get()));
    }

    public void back() {
        if (!trail.isEmpty()) {
            arrive(trail.pop());
        }
    }

    private void leave() {
        if (current.get() != null) {
            trail.push(new Place(current.get(), view().place(), feed.scope().get()));
            if (trail.size() > REMEMBERED) {
                trail.removeLast();
            }
        }
    }

    private void arrive(Place place) {
        ScopedFleet shown = feed.current();
        if (shown != null && current.get() != null && current.get() != place.view()) {
            shown.takeFrom(view());
        }
        current.set(place.view());
        canGoBack.set(!trail.isEmpty());
        if (!place.scope().equals(feed.scope().get())) {
            awaitingScope = place.link();
            feed.scope().set(place.scope());
            return;
        }
        Optional.ofNullable(feed.current()).ifPresent(view()::show);
        Optional.ofNullable(place.link()).ifPresent(view()::open);
    }
}
