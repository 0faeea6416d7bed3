package io.shardline.layout;

/**
 * The rows that may share a file: those of one shard, one epoch and one group.
 *
 * @param group {@link #NO_GROUP} for rows that were not placed by their business key
 */
public record Lane(int shard, int epoch, int group) {
  public static final int NO_GROUP = -1;

  public boolean hasGroup() {
    return group != NO_GROUP;
  }
}
