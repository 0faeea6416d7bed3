package io.shardline.inputs;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import io.shardline.metadata.Advance;
import io.shardline.metadata.InputPosition;
import io.shardline.metadata.Mark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Which files a bounded run reads, and from where, given what the store has taken before. */
public final class InputPlan implements Input {
  private record Take(KnownFile known, Mark from) {}

  private final Decoding decoding;
  private final FileMarks marks;
  private final Set<Mark> notContinued;
  private final List<Take> takes = new ArrayList<>();
  private final List<Advance> opening = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Looks at each file, and refuses one that is in no format or cannot be continued.
   *
   * @param again whether to take everything anew
   */
  public InputPlan(
      List<InputFile> files, Decoding decoding, Collection<Mark> storedMarks, boolean again) {
    this.decoding = decoding;
    this.marks = new FileMarks(storedMarks);
    this.notContinued = new HashSet<>(storedMarks);
    Map<String, List<KnownFile>> byHead = new LinkedHashMap<>();
    for (InputFile file : files.stream().map(found -> found.with(decoding)).toList()) {
      KnownFile known = KnownFile.of(file, file.dialect(), false).orElse(null);
      if (known == null) {
        notes.add(file.source() + " has no records.");
        continue;
      }
      known.titleNote().ifPresent(notes::add);
      if (file.alwaysNew()) {
        takes.add(new Take(known, FileMarks.start(FileMarks.ALWAYS_NEW)));
      } else if (again) {
        takes.add(new Take(known, FileMarks.start(marks.newInput(known.head()))));
      } else {
        byHead.computeIfAbsent(known.head(), unused -> new ArrayList<>()).add(known);
      }
    }
    byHead.forEach(this::planAlike);
  }

  List<InputPosition> positions() {
    return takes.stream()
        .map(
            take ->
                new InputPosition(
                    take.known().file().path().toString(),
                    take.known().file().source(),
                    take.from()))
        .toList();
  }

  /** Shows the first new records of files from all over the run. */
  @Override
  public void sample(Sampling sampling) {
    List<Take> chosen = Sampler.choose(takes);
    for (Take take : chosen) {
      try (ChunkReader reader = take.known().open(take.from())) {
        new Sampler(sampling.share(chosen.size())).addFirst(reader);
      }
    }
  }

  @Override
  public List<Advance> opening() {
    return List.copyOf(opening);
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public List<String> skipped() {
    return List.copyOf(skipped);
  }

  @Override
  public boolean needsReading() {
    return !takes.isEmpty();
  }

  @Override
  public OptionalLong bytes() {
    return OptionalLong.of(sizes().getSum());
  }

  @Override
  public SingleOutputStreamOperator<Piece> read(
      StreamExecutionEnvironment flink, String uidPrefix) {
    return flink
        .fromSource(
            new FileChunkSource(positions(), decoding),
            WatermarkStrategy.noWatermarks(),
            "read files",
            Piece.type())
        .uid(uidPrefix + "read-files");
  }

  /** Whole files may be too few or too unequal to keep every router busy. */
  @Override
  public DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder) {
    LongSummaryStatistics sizes = sizes();
    boolean lopsided = sizes.getMax() * 2 * pieces.getParallelism() > sizes.getSum();
    return lopsided && !inOrder ? pieces.rebalance() : pieces;
  }

  private LongSummaryStatistics sizes() {
    return takes.stream().mapToLong(take -> take.known().file().size()).summaryStatistics();
  }

  /**
   * Of files that begin alike, one may be a copy or an earlier state of another, so the shorter
   * ones go first.
   */
  private void planAlike(String head, List<KnownFile> files) {
    boolean seenBefore = !marks.withHead(head).isEmpty();
    if (files.size() == 1) {
      plan(files.get(0), seenBefore);
      return;
    }
    List<Map.Entry<KnownFile, Fingerprint>> shortestFirst =
        files.stream()
            .map(known -> Map.entry(known, TakenPart.whole(known.file())))
            .sorted(Comparator.comparingLong(whole -> whole.getValue().length()))
            .toList();
    for (Map.Entry<KnownFile, Fingerprint> whole : shortestFirst) {
      plan(whole.getKey(), seenBefore).ifPresent(take -> marksAfter(take).forEach(marks::put));
    }
  }

  /** How the file will be taken, unless it is skipped. */
  private Optional<Take> plan(KnownFile known, boolean seenBefore) {
    String source = known.file().source();
    TakenPart taken = TakenPart.of(known, marks.withHead(known.head()));
    switch (taken.rest()) {
      case MORE_OF_THE_LAST_LINE ->
          throw new RefusedException(
              source
                  + " cannot be continued: its last line is taken as it stood at byte "
                  + taken.mark().position()
                  + ", and now goes on; --again takes the whole file anew.");
      case CUT_LINE ->
          notes.add(source + " still ends in an unfinished line, which is among the rejects.");
      case NOTHING, NEW_LINES -> {}
    }
    if (taken.rest() != TakenPart.Rest.NEW_LINES) {
      skipped.add(source);
      return Optional.empty();
    }
    if (taken.mark().position() > 0) {
      notes.add(source + " has grown, and is continued at byte " + taken.mark().position() + ".");
    } else if (seenBefore) {
      notes.add(known.divergenceNote());
    }
    Mark copy = marks.copy(known.head(), taken.mark());
    boolean continuesStoredMark = notContinued.remove(taken.mark());
    if (continuesStoredMark) {
      opening.add(Advance.creating(copy));
      marks.put(copy);
    }
    Take take = new Take(known, continuesStoredMark ? taken.mark() : copy);
    takes.add(take);
    return Optional.of(take);
  }

  private static List<Mark> marksAfter(Take take) {
    List<Mark> last = List.of();
    try (ChunkReader reader = take.known().open(take.from())) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        last = chunk.marks();
      }
    }
    return last;
  }
}
