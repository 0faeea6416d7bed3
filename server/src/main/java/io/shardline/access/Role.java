package io.shardline.access;

import io.shardline.http.Permission;
import java.util.Locale;

/** What a key may do. */
public enum Role {
  READ("read"),
  WRITE("send rows"),
  ADMIN("do everything");

  private final String ability;

  Role(String ability) {
    this.ability = ability;
  }

  boolean allows(Permission needed) {
    return switch (needed) {
      case NONE -> true;
      case READ -> this != WRITE;
      case WRITE -> this != READ;
      case ADMIN -> this == ADMIN;
    };
  }

  /** What the role allows, for a message such as "The key may only read". */
  String ability() {
    return ability;
  }

  /** As it is written in a key file. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
