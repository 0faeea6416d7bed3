package io.shardline.inputs;

import io.shardline.metadata.Advance;
import java.util.List;

/**
 * What a source has to tell besides records. It travels with them, so its marks are committed with
 * the rows that were read before it.
 *
 * @param sentences for the user
 * @param skippedFiles that had nothing new
 * @param nullMessages that had no value
 */
public record Notice(
    List<String> sentences, long skippedFiles, long nullMessages, List<Advance> advances)
    implements Piece {
  public Notice {
    sentences = List.copyOf(sentences);
    advances = List.copyOf(advances);
  }

  public static Notice saying(String sentence, Advance... advances) {
    return new Notice(List.of(sentence), 0, 0, List.of(advances));
  }

  public static Notice ofAdvances(List<Advance> advances) {
    return new Notice(List.of(), 0, 0, advances);
  }
}
