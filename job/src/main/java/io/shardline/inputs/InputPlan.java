package io.shardline.inputs;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.metadata.InputPosition;
import io.shardline.metadata.Mark;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import io.shardline.row.Sample;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which files a run reads, and from where, given what the store has taken before. */
public final class InputPlan {
  private static final int SAMPLE_RECORDS = 20_000;
  private static final int SAMPLE_BYTES = 32 << 20;
  private static final int SAMPLED_FILES = 200;

  private record Take(InputFile file, Dialect dialect, Mark from) {}

  private record Opened(InputFile file, Dialect dialect) {}

  private final FileMarks marks;
  private final boolean again;
  private final List<Take> takes = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Looks at each file, and refuses one that is in no format or cannot be continued.
   *
   * @param format null to detect each file's
   * @param again whether to take everything anew
   */
  public InputPlan(
      List<InputFile> files, @Nullable Format format, Collection<Mark> storedMarks, boolean again) {
    this.marks = new FileMarks(storedMarks);
    this.again = again;
    Map<String, List<Opened>> byHead = new LinkedHashMap<>();
    for (InputFile file : files) {
      Dialect dialect = file.dialect(format);
      if (dialect.headerLine() > 1) {
        notes.add(
            "Taking line "
                + dialect.headerLine()
                + " of "
                + file.source()
                + " as its header; the lines above it count as a title and are not stored.");
      }
      Optional<String> head = headOf(file, dialect);
      if (head.isEmpty()) {
        notes.add(file.source() + " has no records.");
      } else if (file.alwaysNew()) {
        takes.add(new Take(file, dialect, start(FileMarks.ALWAYS_NEW)));
      } else {
        byHead
            .computeIfAbsent(head.get(), unused -> new ArrayList<>())
            .add(new Opened(file, dialect));
      }
    }
    byHead.forEach(this::planAlike);
  }

  public List<InputPosition> positions() {
    return takes.stream()
        .map(
            take ->
                new InputPosition(take.file().path().toString(), take.file().source(), take.from()))
        .toList();
  }

  /** The stored size of each file to read. */
  public LongSummaryStatistics sizes() {
    return takes.stream().mapToLong(take -> take.file().size()).summaryStatistics();
  }

  /** The files that have nothing new. */
  public List<String> skipped() {
    return List.copyOf(skipped);
  }

  /** What the user should know about single files. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Shows the sample the first new records of files from all over the run. */
  public void sampleInto(Sample sample) {
    int files = Math.min(takes.size(), SAMPLED_FILES);
    for (int index = 0; index < files; index++) {
      sample(
          takes.get((int) ((long) index * takes.size() / files)),
          SAMPLE_RECORDS / files,
          SAMPLE_BYTES / files,
          sample);
    }
  }

  /**
   * Of files that begin alike, one may be a copy or an earlier state of another, so the shorter
   * ones go first.
   */
  private void planAlike(String head, List<Opened> files) {
    boolean seenBefore = !marks.withHead(head).isEmpty();
    if (again) {
      files.forEach(
          opened ->
              takes.add(new Take(opened.file(), opened.dialect(), start(marks.newInput(head)))));
    } else if (files.size() == 1) {
      plan(head, files.get(0), seenBefore);
    } else {
      List<Map.Entry<Opened, Fingerprint>> shortestFirst =
          files.stream()
              .map(opened -> Map.entry(opened, TakenPart.whole(opened.file())))
              .sorted(Comparator.comparingLong(whole -> whole.getValue().length()))
              .toList();
      for (Map.Entry<Opened, Fingerprint> whole : shortestFirst) {
        plan(head, whole.getKey(), seenBefore)
            .ifPresent(take -> marksAfter(take).forEach(mark -> marks.add(head, mark)));
      }
    }
  }

  /** How the file will be taken, unless it is skipped. */
  private Optional<Take> plan(String head, Opened opened, boolean seenBefore) {
    String source = opened.file().source();
    TakenPart taken = TakenPart.of(opened.file(), marks.withHead(head));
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
      notes.add(
          source
              + " begins like a file that was taken before but then differs, so all of it is taken;"
              + " rows that they share will be there twice.");
    }
    String input = marks.newInput(head);
    Take take =
        new Take(
            opened.file(),
            opened.dialect(),
            new Mark(input, taken.mark().position(), taken.mark().checksum()));
    takes.add(take);
    return Optional.of(take);
  }

  /** The marks that the job will leave, which do not pass an unfinished last line. */
  private static List<Mark> marksAfter(Take take) {
    List<Mark> last = List.of();
    try (ChunkReader reader = new ChunkReader(take.file(), take.dialect(), take.from())) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        last = chunk.marks(endsInUnfinishedLine(chunk));
      }
    }
    return last;
  }

  private static boolean endsInUnfinishedLine(Chunk chunk) {
    if (chunk.end().equals(chunk.reached())) {
      return false;
    }
    try {
      Frame last = chunk.frames().get(chunk.frames().size() - 1);
      chunk.dialect().newParser().parse(chunk.bytes().array(), last, new RawRecord());
      return false;
    } catch (NoRecordException e) {
      return true;
    }
  }

  private static Optional<String> headOf(InputFile file, Dialect dialect) {
    try (ChunkReader reader = new ChunkReader(file, dialect, start(FileMarks.ALWAYS_NEW))) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        if (!chunk.frames().isEmpty()) {
          return Optional.of(FileMarks.headOf(chunk.frames().get(0).textIn(chunk.bytes().array())));
        }
      }
      return Optional.empty();
    }
  }

  private static void sample(Take take, int maxRecords, int maxBytes, Sample sample) {
    RecordParser parser = take.dialect().newParser();
    RawRecord record = new RawRecord();
    int frames = 0;
    long bytes = 0;
    try (ChunkReader reader = new ChunkReader(take.file(), take.dialect(), take.from())) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        for (Frame frame : chunk.frames()) {
          if (frames++ >= maxRecords || bytes > maxBytes) {
            return;
          }
          try {
            if (parser.parse(chunk.bytes().array(), frame, record)) {
              sample.add(record);
              bytes += frame.end() - frame.start();
            }
          } catch (NoRecordException e) {
            // The job will reject it, with this reason.
          }
        }
      }
    }
  }

  private static Mark start(String input) {
    return new Fingerprint().toMark(input);
  }
}
