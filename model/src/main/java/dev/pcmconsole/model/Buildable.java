package dev.pcmconsole.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Generates {@code XBuilder} for a wide record {@code X}. Lists and maps that are left out are empty. */
@RecordBuilder.Template(
        options =
                @RecordBuilder.Options(
                        useImmutableCollections = true,
                        addStaticBuilder = false,
                        enableWither = false,
                        addClassRetainedGenerated = true))
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Buildable {}
