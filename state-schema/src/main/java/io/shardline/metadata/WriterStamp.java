package io.shardline.metadata;

import java.io.Serializable;

/**
 * Who makes a data commit.
 *
 * @param token grows with each start of the writer, and so fences its earlier selves
 * @param sequence counts the writer's commits from 1
 */
public record WriterStamp(String id, long token, long sequence) implements Serializable {
  /** The one commit of a bounded run. */
  public static WriterStamp first(String id) {
    return new WriterStamp(id, 1, 1);
  }
}
