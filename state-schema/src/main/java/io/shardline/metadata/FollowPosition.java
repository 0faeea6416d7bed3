package io.shardline.metadata;

import java.util.List;

/**
 * What the reader of followed folders knows beyond the store's marks.
 *
 * @param ignored stored marks that do not count, because everything is being taken again
 * @param marks those that it has moved, and that may not be committed yet
 */
public record FollowPosition(List<String> ignored, List<Mark> marks) {
  public FollowPosition {
    ignored = List.copyOf(ignored);
    marks = List.copyOf(marks);
  }
}
