package dev.pcmconsole.app.kit.federation;

import dev.pcmconsole.app.kit.form.Form;
import dev.pcmconsole.app.kit.form.Input;
import dev.pcmconsole.services.backend.Offer;
import java.util.List;
import javafx.scene.control.ComboBox;

/** Which coordinator a registration goes to. It is asked only where there are several. */
record CoordinatorChoice(Input<ComboBox<Offer>> field) {
    static CoordinatorChoice in(Form form, List<Offer> offers) {
        Input<ComboBox<Offer>> field =
                form.choice("federation.coordinator", offers, offers.size() == 1 ? offers.get(0) : null, Offer::label);
        field.required().check(() -> field.control().getValue().refusal()).onlyWhen(() -> offers.size() != 1);
        field.control().setDisable(offers.size() == 1);
        return new CoordinatorChoice(field);
    }

    Offer offer() {
        return field.control().getValue();
    }
}
