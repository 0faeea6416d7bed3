package io.shardline.layout;

import java.io.Serializable;
import java.util.List;

/**
 * One range of the MD5 space. A shard that was split or merged is readonly: it keeps its range and
 * its rows.
 *
 * @param createdAt microseconds since 1970
 */
public record Shard(
    int id,
    HashRange range,
    boolean writable,
    List<Integer> parents,
    boolean madeBySplit,
    long createdAt)
    implements Serializable {
  public Shard {
    parents = List.copyOf(parents);
  }

  public String status() {
    return writable ? "readwrite" : "readonly";
  }

  Shard retire() {
    return new Shard(id, range, false, parents, madeBySplit, createdAt);
  }
}
