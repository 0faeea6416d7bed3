package io.shardline.metadata;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What some commits said that no query needs: their events, rejects and input marks. */
public record Journal(List<Entry> history, List<RejectFile> rejects, Map<String, Mark> marks) {
  public static final Journal EMPTY = new Journal(List.of(), List.of(), Map.of());

  /** An event, with the commit that brought it. */
  public record Entry(long commit, long time, Event event) {}

  /** A journal that has a file of its own. */
  public record Stored(String path, int size) {}

  public Journal {
    history = List.copyOf(history);
    rejects = List.copyOf(rejects);
    marks = Map.copyOf(marks);
  }

  public static Journal of(List<Entry> history, List<RejectFile> rejects, List<Mark> marks) {
    return new Journal(
        history, rejects, marks.stream().collect(Collectors.toMap(Mark::input, mark -> mark)));
  }

  static Journal of(Commit commit) {
    return of(
        commit.events().stream()
            .map(event -> new Entry(commit.number(), commit.time(), event))
            .toList(),
        commit.rejects(),
        commit.marks());
  }

  /** The journals as one, with the last mark of each input. */
  public static Journal concat(List<Journal> oldestFirst) {
    Map<String, Mark> lastMarks = new HashMap<>();
    oldestFirst.forEach(journal -> lastMarks.putAll(journal.marks));
    return new Journal(
        oldestFirst.stream().flatMap(journal -> journal.history.stream()).toList(),
        oldestFirst.stream().flatMap(journal -> journal.rejects.stream()).toList(),
        lastMarks);
  }

  public int size() {
    return history.size() + rejects.size() + marks.size();
  }
}
