package io.shardline.inputs;

import io.shardline.log.InputOffset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The longest prefix of a file that matches an input offset, and so has been ingested.
 *
 * @param offset that offset; at position 0 if there is none
 * @param nextPosition of the head's first input offset or trail point beyond the file's end
 * @param trailPoint the last point of a longer file's trail within this file, if it matches
 * @param states all input offsets that match a prefix of the file, shortest first
 */
record IngestedPrefix(
    InputOffset offset,
    Rest rest,
    OptionalLong nextPosition,
    @Nullable InputOffset trailPoint,
    List<InputOffset> states) {
  /** How many earlier states of a growing file keep an input offset of their own. */
  static final int KEPT_STATES = 32;

  /** A limit, because any number of trails may share a point, such as the end of a banner. */
  private static final int MAX_TRAILS = 8;

  /** What follows the prefix. */
  enum Rest {
    NOTHING,
    /** Just a last line that was rejected as unfinished, and still is. */
    CUT_LINE,
    NEW_LINES,
    /** The last line had no line break when it was ingested, and has since grown. */
    MORE_OF_THE_LAST_LINE
  }

  /** Compares the file with the input offsets of its head, shortest first, in one pass. */
  static IngestedPrefix of(IdentifiedFile known, FileOffsets offsets) {
    String head = known.head();
    InputOffset longest = FileOffsets.NO_OFFSET;
    Rest rest = Rest.NEW_LINES;
    List<InputOffset> points = List.of();
    List<InputOffset> states = new ArrayList<>();
    try (PrefixReader reader = new PrefixReader(known)) {
      OptionalLong next = offsets.nextPosition(head, 0);
      while (next.isPresent() && reader.advanceTo(next.getAsLong())) {
        for (InputOffset offset : offsets.offsetsAt(head, reader.prefix())) {
          states.add(offset);
          if (!FileOffsets.isCut(offset) || reader.rest() == Rest.NOTHING) {
            longest = offset;
            rest = FileOffsets.isCut(offset) ? Rest.CUT_LINE : reader.rest();
          }
        }
        List<InputOffset> here = offsets.pointsAt(head, reader.prefix()).limit(MAX_TRAILS).toList();
        if (!here.isEmpty() && reader.rest() != Rest.MORE_OF_THE_LAST_LINE) {
          points = here;
        }
        next = offsets.nextPosition(head, next.getAsLong());
      }
      long length = reader.prefix().length();
      return new IngestedPrefix(
          longest,
          rest,
          next,
          points.stream().filter(each -> offsets.isLastWithin(each, length)).findAny().orElse(null),
          states);
    } catch (IOException e) {
      throw known.file().failure(e);
    }
  }

  /** The length of the whole content. */
  static long lengthOf(IdentifiedFile known) {
    try (PrefixReader reader = new PrefixReader(known)) {
      reader.advanceTo(Long.MAX_VALUE);
      return reader.prefix().length();
    } catch (IOException e) {
      throw known.file().failure(e);
    }
  }

  /** The input offsets of the file's latest states. */
  List<InputOffset> kept() {
    return states.subList(outgrown().size(), states.size());
  }

  /** The input offsets of the states before those, which only another file can still need. */
  List<InputOffset> outgrown() {
    return states.subList(0, Math.max(0, states.size() - KEPT_STATES));
  }

  /** The input whose trail, if it has one, this file matches. */
  String trailOwner(FileOffsets offsets) {
    return (trailPoint == null ? offset : offsets.ownerOf(trailPoint).orElse(offset)).input();
  }

  /**
   * Whether the file is shorter than some input offset of its head. It cannot be compared with that
   * offset, so it may be an earlier copy of that offset's file: see {@link CopyCheck}.
   */
  boolean isShort() {
    return nextPosition.isPresent();
  }

  boolean isWholeFile() {
    return rest == Rest.NOTHING || rest == Rest.CUT_LINE;
  }
}
