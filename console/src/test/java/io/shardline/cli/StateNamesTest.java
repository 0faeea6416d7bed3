package io.shardline.cli;

import static io.shardline.cli.Run.shardline;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flink restores a renamed state as empty and says nothing, so a restore does not show it. */
class StateNamesTest {
  private static final List<String> RELEASED =
      List.of("definition", "load", "tallies", "writer", "writer-id");

  @Test
  void aNewSavepointHasEveryNameThatWasReleased(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("store");
    shardline("create", store, "--key", "trace_id", "--split-after", "10s").succeeded();

    ReleaseFixture.writeSavepoint(folder, store);

    String savepoint = Files.readString(folder.resolve("savepoint/_metadata"), ISO_8859_1);
    assertThat(RELEASED).filteredOn(name -> !savepoint.contains(afterItsLength(name))).isEmpty();
  }

  private static String afterItsLength(String name) {
    return "\0" + (char) name.length() + name;
  }
}
