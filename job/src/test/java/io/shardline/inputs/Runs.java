package io.shardline.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.formats.Decoding;
import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.metadata.Advance;
import io.shardline.metadata.InputPosition;
import io.shardline.metadata.Mark;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Successive runs over files, without Flink or a store: only their marks last. */
final class Runs {
  /** What one run took: the first field of each record, and the lines that were no records. */
  record Run(InputPlan plan, List<Long> taken, List<Long> rejectedLines) {}

  private final Map<String, Mark> marks = new HashMap<>();

  Run take(Path... files) {
    return read(plan(false, files));
  }

  Run takeAgain(Path... files) {
    return read(plan(true, files));
  }

  Run takePipe(Path copy) {
    return read(
        new InputPlan(
            List.of(new InputFile(copy, "stdin", true)), Decoding.DEFAULTS, marks.values(), false));
  }

  InputPlan plan(boolean again, Path... files) {
    return new InputPlan(
        Stream.of(files)
            .map(file -> new InputFile(file, file.getFileName().toString(), false))
            .toList(),
        Decoding.DEFAULTS,
        marks.values(),
        again);
  }

  Run read(InputPlan plan) {
    Run run = new Run(plan, new ArrayList<>(), new ArrayList<>());
    plan.opening().forEach(this::commit);
    for (InputPosition position : plan.positions()) {
      InputFile file = new InputFile(Path.of(position.path()), position.source(), false);
      try (ChunkReader reader = new ChunkReader(file, file.dialect(), position.from(), false)) {
        for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
          parse(chunk, run);
        }
      }
    }
    return run;
  }

  private void parse(Chunk chunk, Run run) {
    RecordParser parser = chunk.dialect().newParser();
    RawRecord record = new RawRecord();
    boolean lastRejected = false;
    for (Frame frame : chunk.frames()) {
      try {
        if (parser.parse(chunk.bytes().array(), frame, record)) {
          run.taken().add(Long.valueOf(record.value(0).toString()));
        }
        lastRejected = false;
      } catch (NoRecordException e) {
        run.rejectedLines().add(frame.line());
        lastRejected = true;
      }
    }
    chunk.advances(lastRejected).forEach(this::commit);
  }

  private void commit(Advance advance) {
    Mark before = marks.put(advance.input(), advance.to());
    if (before != null) {
      assertThat(before.position()).as("where %s was", advance.input()).isEqualTo(advance.from());
    }
  }
}
