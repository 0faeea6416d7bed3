package io.shardline.row;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a run was told about its records.
 *
 * @param hashKeyField the field with a row's explicit hash key, or null if none was asked for
 */
public record RowRules(TimeRules time, @Nullable String hashKeyField) implements Serializable {
  public static final RowRules DEFAULTS = new RowRules(TimeRules.DEFAULTS, null);
}
