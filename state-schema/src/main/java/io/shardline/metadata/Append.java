package io.shardline.metadata;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.ConflictException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A writer's request to commit a delivery exactly once.
 *
 * @param startedFrom the stored marks that the writer read on from; an input without one here must
 *     have none
 */
public record Append(Basis basis, WriterStamp writer, List<Mark> startedFrom, Delivery delivery) {
  public Append {
    startedFrom = List.copyOf(startedFrom);
  }

  /**
   * The commit that follows the snapshot, or none if it has been made before or would be empty.
   *
   * @throws ConflictException if it would double rows or give them another meaning
   */
  public Optional<Commit> after(
      Snapshot current, Function<String, Optional<Mark>> storedMarks, long now) {
    if (isRepeat(current)) {
      return Optional.empty();
    }
    List<Event> events = basis.eventsAfter(current);
    checkMarks(storedMarks);
    if (events.isEmpty() && delivery.isEmpty()) {
      return Optional.empty();
    }
    long time = current.nextTime(now);
    return Optional.of(
        new Commit(
            current.commit() + 1,
            time,
            events,
            writer,
            place(current, time),
            delivery.rejects(),
            delivery.marks()));
  }

  private boolean isRepeat(Snapshot current) {
    WriterMark known = current.writers().get(writer.id());
    if (known != null && known.last().token() > writer.token()) {
      throw new ConflictException(
          "The writer "
              + writer.id()
              + " has been started again elsewhere, so this copy of it may not commit.");
    }
    long last = known == null ? 0 : known.last().sequence();
    if (writer.sequence() > last + 1) {
      throw new ConflictException(
          "The store does not have the earlier commits of the writer "
              + writer.id()
              + ", or has not heard from it for "
              + WriterMark.EXPIRY.toDays()
              + " days; start the job without its state.");
    }
    return writer.sequence() <= last;
  }

  private void checkMarks(Function<String, Optional<Mark>> storedMarks) {
    Map<String, Mark> expected =
        startedFrom.stream().collect(Collectors.toMap(Mark::input, mark -> mark));
    for (Mark mark : delivery.marks()) {
      if (!storedMarks
          .apply(mark.input())
          .equals(Optional.ofNullable(expected.get(mark.input())))) {
        throw new ConflictException(
            "Another run took the same input first; nothing was committed, and running this one"
                + " again takes what is left.");
      }
    }
  }

  /** Gives each shard's rows the offsets that follow those which it has. */
  private List<DataFile> place(Snapshot current, long time) {
    Map<Integer, Long> firstNumbers = new HashMap<>();
    delivery
        .files()
        .forEach(
            file ->
                firstNumbers.merge(
                    file.lane().shard(), file.contents().rowNumbers().min(), Math::min));
    List<DataFile> placed = new ArrayList<>();
    for (WrittenFile file : delivery.files()) {
      int shard = file.lane().shard();
      long base = current.totalsOf(shard).nextOffset() - requireNonNull(firstNumbers.get(shard));
      placed.add(new DataFile(file, base, Span.of(current.commit() + 1), Span.of(time)));
    }
    return placed;
  }
}
