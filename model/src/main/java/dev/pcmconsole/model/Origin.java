package dev.pcmconsole.model;

/**
 * A source that reported a row.
 *
 * @param ref what that source needs to find its own record again; opaque to everything else
 * @param carriedOver the source could not read this row in its latest round, and repeats an earlier one
 */
public record Origin(String source, String ref, boolean carriedOver) {
    public Origin(String source, String ref) {
        this(source, ref, false);
    }

    public Origin carried() {
        return new Origin(source, ref, true);
    }
}
