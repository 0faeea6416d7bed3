package io.shardline.inputs;

import io.shardline.checkpoint.InputPosition;
import io.shardline.commit.OffsetUpdate;
import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import io.shardline.log.InputOffset;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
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

/** Which files a bounded run reads, and from where, given the store's input offsets. */
public final class BoundedFileInput implements Input {
  private record FileRead(IdentifiedFile known, InputOffset from) {
    InputPosition position() {
      return new InputPosition(known.file().path().toString(), known.file().source(), from);
    }
  }

  private final Decoding decoding;
  private final FileOffsets offsets;
  private final Set<InputOffset> notContinued;
  private final Set<InputOffset> superseded = new HashSet<>();
  private final Set<InputOffset> needed = new HashSet<>();
  private final List<FileRead> reads = new ArrayList<>();
  private final List<OffsetUpdate> initialOffsets = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Examines each file, and refuses one that is in no known format or cannot be continued.
   *
   * @param again whether to ignore the stored offsets and ingest everything again
   */
  public BoundedFileInput(
      FoundFiles found, Decoding decoding, Collection<InputOffset> storedOffsets, boolean again) {
    this.decoding = decoding;
    this.offsets = new FileOffsets(storedOffsets);
    this.notContinued = new HashSet<>(storedOffsets);
    notes.addAll(found.problems());
    Map<String, List<IdentifiedFile>> byHead = new LinkedHashMap<>();
    Set<String> readAgain = new HashSet<>();
    for (InputFile file : found.files()) {
      IdentifiedFile known = identify(file.with(decoding)).orElse(null);
      if (known == null) {
        continue;
      }
      known.titleNote().ifPresent(notes::add);
      if (file.alwaysNew()) {
        reads.add(new FileRead(known, FileOffsets.NO_OFFSET));
      } else if (again) {
        readAgain.add(known.head());
        reads.add(new FileRead(known, FileOffsets.start(offsets.newInput(known.head()))));
      } else {
        IdentifiedFile asStored = known.asIn(offsets);
        byHead.computeIfAbsent(asStored.head(), unused -> new ArrayList<>()).add(asStored);
      }
    }
    readAgain.forEach(head -> superseded.addAll(offsets.repeated(head)));
    byHead.forEach(this::planAlike);
    superseded.removeAll(needed);
    superseded.retainAll(notContinued);
    initialOffsets.addAll(offsets.removalOf(superseded));
  }

  List<InputPosition> positions() {
    return reads.stream().map(FileRead::position).toList();
  }

  /** Samples the first new records of files from all over the run. */
  @Override
  public void sample(Sampling sampling) {
    List<FileRead> chosen = Sampler.choose(reads);
    for (FileRead read : chosen) {
      try (ChunkReader reader = read.known().open(read.from())) {
        new Sampler(sampling.share(chosen.size())).addFirst(reader);
      }
    }
  }

  @Override
  public List<OffsetUpdate> initialOffsets() {
    return List.copyOf(initialOffsets);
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
    return !reads.isEmpty();
  }

  @Override
  public OptionalLong bytes() {
    return OptionalLong.of(sizes().getSum());
  }

  @Override
  public SingleOutputStreamOperator<Piece> read(
      StreamExecutionEnvironment flink, String uidPrefix) {
    FileChunkSource source = new FileChunkSource(positions(), decoding);
    return flink
        .fromSource(source, WatermarkStrategy.noWatermarks(), "read files", Piece.type())
        .uid(uidPrefix + "read-files");
  }

  /** Rebalances if the files are too few or too unequal to keep every router busy. */
  @Override
  public DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder) {
    LongSummaryStatistics sizes = sizes();
    boolean lopsided = sizes.getMax() * 2 * pieces.getParallelism() > sizes.getSum();
    return lopsided && !inOrder ? pieces.rebalance() : pieces;
  }

  private LongSummaryStatistics sizes() {
    return reads.stream().mapToLong(read -> read.known().file().size()).summaryStatistics();
  }

  /** Reads the file's format and head. Empty, with a note, if it has no record or has vanished. */
  private Optional<IdentifiedFile> identify(InputFile file) {
    try {
      Optional<IdentifiedFile> known = IdentifiedFile.of(file.measured(), false);
      if (known.isEmpty()) {
        notes.add(file.source() + " has no records.");
      }
      return known;
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof NoSuchFileException)) {
        throw e;
      }
      notes.add(Listing.passedOver(e));
      return Optional.empty();
    }
  }

  /** Plans the files that share a head, shortest first, since one may be a prefix of another. */
  private void planAlike(String head, List<IdentifiedFile> files) {
    boolean seenBefore = offsets.knows(head);
    Originals originals = new Originals();
    files.forEach(known -> originals.put(() -> known));
    CopyCheck copies = new CopyCheck(offsets, new RecentRecords(), originals);
    if (files.size() == 1) {
      plan(files.get(0), seenBefore, copies);
      return;
    }
    List<IdentifiedFile> shortestFirst =
        files.stream()
            .map(known -> Map.entry(known, IngestedPrefix.lengthOf(known)))
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    for (IdentifiedFile known : shortestFirst) {
      plan(known, seenBefore, copies).ifPresent(read -> offsetsAfter(read).forEach(offsets::put));
    }
  }

  /** Plans the read of one file. Empty if it is skipped. */
  private Optional<FileRead> plan(IdentifiedFile known, boolean seenBefore, CopyCheck copies) {
    IngestedPrefix ingested = IngestedPrefix.of(known, offsets);
    CopyCheck.Kind kind = CopyCheck.Kind.DIFFERENT;
    if (ingested.isShort() && !ingested.isWholeFile()) {
      CopyCheck.Verdict verdict = copies.classify(known, ingested);
      kind = verdict.kind();
      if (kind == CopyCheck.Kind.PRESUMED_COPY) {
        notes.add(known.presumedCopyNote(verdict.ingested()));
        skipped.add(known.file().source());
        return Optional.empty();
      } else if (verdict.ingested().length() > ingested.offset().position()) {
        addOffset(verdict.ingested().toInputOffset(offsets.newInput(known.head())));
        ingested = IngestedPrefix.of(known, offsets);
      }
    }
    needed.addAll(ingested.kept());
    if (!hasNewLines(known, ingested)) {
      skipped.add(known.file().source());
      return Optional.empty();
    }
    superseded.addAll(ingested.outgrown());
    long from = ingested.offset().position();
    if (kind == CopyCheck.Kind.UNKNOWN) {
      notes.add(known.possibleCopyNote(from));
    } else if (kind == CopyCheck.Kind.COPY) {
      notes.add(known.file().source() + " is a copy of lines that were taken, and a part of one.");
    } else if (from > 0) {
      notes.add(known.file().source() + " has grown, and is continued at byte " + from + ".");
    } else if (seenBefore) {
      notes.add(known.divergenceNote());
    }
    InputOffset copy = offsets.copy(known.head(), ingested.offset());
    boolean continuesStoredOffset = notContinued.remove(ingested.offset());
    if (continuesStoredOffset) {
      addOffset(copy);
    }
    FileRead read = new FileRead(known, continuesStoredOffset ? ingested.offset() : copy);
    reads.add(read);
    return Optional.of(read);
  }

  /** Whether the file has lines to ingest. Refuses one that cannot be continued. */
  private boolean hasNewLines(IdentifiedFile known, IngestedPrefix ingested) {
    String source = known.file().source();
    switch (ingested.rest()) {
      case MORE_OF_THE_LAST_LINE ->
          throw new RefusedException(
              source
                  + " cannot be continued: its last line is taken as it stood at byte "
                  + ingested.offset().position()
                  + ", and now goes on; --again takes the whole file anew.");
      case CUT_LINE ->
          notes.add(source + " still ends in an unfinished line, which is among the rejects.");
      case NOTHING, NEW_LINES -> {}
    }
    return ingested.rest() == IngestedPrefix.Rest.NEW_LINES;
  }

  private void addOffset(InputOffset offset) {
    initialOffsets.add(OffsetUpdate.creating(offset));
    offsets.put(offset);
  }

  private static List<InputOffset> offsetsAfter(FileRead read) {
    List<InputOffset> last = List.of();
    try (ChunkReader reader = read.known().open(read.from())) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        last = chunk.inputOffsets();
      }
    }
    return last;
  }
}
