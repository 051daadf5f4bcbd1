package dev.pcmconsole.services.codec;

import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.deser.impl.PropertyValueBuffer;
import java.io.IOException;
import java.util.Arrays;

/** Has Jackson build each record as {@link RecordShape} does. It has turned an unknown enum constant into null by then. */
final class RecordDefaults extends ValueInstantiator.Delegating {
    private static final long serialVersionUID = 1;

    private final Class<?> record;

    RecordDefaults(ValueInstantiator constructor, Class<?> record) {
        super(constructor);
        this.record = record;
    }

    @Override
    public Object createFromObjectWith(
            DeserializationContext context, SettableBeanProperty[] properties, PropertyValueBuffer read)
            throws IOException {
        return RecordShape.of(record)
                .build(Arrays.stream(read.getParameters(properties))
                        .map(RecordShape::frozen)
                        .toArray());
    }
}
