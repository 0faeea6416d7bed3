package io.shardline.row;

import org.jspecify.annotations.Nullable;

/** The types of columns, and which values fit them. */
public enum ColumnType {
  STRING,
  BIGINT,
  DOUBLE,
  BOOLEAN;

  private static final Text TRUE = Text.of("true");
  private static final Text FALSE = Text.of("false");

  /**
   * The value as a {@link Text}, {@link Long}, {@link Double} or {@link Boolean}, or null if a
   * column of this type would not give it back unchanged.
   */
  public @Nullable Object fit(Text text, Spelling spelling) {
    return switch (this) {
      case STRING -> text;
      case BIGINT -> Numbers.exactLong(text);
      case DOUBLE -> Numbers.exactDouble(text, spelling == Spelling.LITERAL);
      case BOOLEAN -> text.equals(TRUE) ? Boolean.TRUE : text.equals(FALSE) ? Boolean.FALSE : null;
    };
  }

  public boolean canBeKey() {
    return this == STRING || this == BIGINT;
  }
}
